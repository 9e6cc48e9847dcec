"""What the name of a column says about its job, in the languages of our classes."""

import re

# These name a point whatever the column holds.
_ID = (
    r"(.+ )?(id|ids|uuid)|id .+|unnamed \d+|(student|user|customer|patient|sample|subject)id"
    r"|(student|roll|serial|sample|case|row|record|album|index|matriculation) (no|nr|num|number)"
    r"|nr (albumu|indeksu)|öğrenci no|شناسه|شماره دانشجویی|ردیف|lp|l p|sıra( no)?|row ?names"
)
# These name a point if their values differ. "index" may also be a measurement.
_NAME = (
    r"(.+ )?name|names|label|index|idx|no|nr|num|row|obs|observation|case|code|key|point|object"
    r"|item|sample|subject|student|patient|participant|respondent|person|customer|gene|site"
    r"|country|city|state|region|town|nazwa|imię|nazwisko|numer|miasto|kraj|ad|adı|isim|şehir"
    r"|ülke|nom|nombre|nummer|نام|اسم|شماره|کد|شهر|کشور"
)
# Numbers that are dialled or looked up, never measured. "Lines of code" are measured.
_CODE = (
    r"(.+ )?(zip|zipcode|postcode|(tele)?phone|tel|fax|mobile)( (no|nr|num|number))?"
    r"|(?!.* of ).+ code|postal|pincode"
    r"|(account|card|passport|order|invoice|room) (no|nr|num|number)"
    r"|isbn|ssn|fips|barcode|kod( .+)?|pesel|(nr |numer )?telefonu?( no)?|.+ kodu"
    r"|(tc )?kimlik( no)?|plz|postleitzahl|code postal|téléphone|código postal|teléfono"
    r"|کد ?(پستی|ملی)|(شماره )?(تلفن|موبایل)"
)
_CLASS = (
    r"((true|known) )?(class|group|cluster|species|label|target|category)( (id|no|label|name))?"
    r"|classes|labels|type|variety|cultivar|outcome|diagnosis|klasa|grupa|gatunek|sınıf|grup|tür"
    r"|classe|groupe|espèce|klasse|gruppe|clase|grupo|کلاس|گروه|دسته|گونه|برچسب"
)
_TOTAL = r"(grand )?totals?|sum|suma|summe|somme|razem|ogółem|(genel )?toplam|جمع( کل)?|مجموع"
_MEAN = r"mean|average|avg|średnia|ortalama|moyenne|mittelwert|میانگین"


def _says(pattern: str, name: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name[:80])
    return re.fullmatch(pattern, spaced.strip().replace("İ", "i"), re.IGNORECASE) is not None


def says_id(name: str) -> bool:
    """
    >>> says_id("CustomerID"), says_id("Unnamed: 0"), says_id("acid")
    (True, True, False)
    """
    return name in ("#", "№") or (_says(_ID, name) and not says_class(name))


def says_name(name: str) -> bool:
    return says_id(name) or _says(_NAME, name)


def says_code(name: str) -> bool:
    """
    >>> says_code("ZIP"), says_code("home_phone"), says_code("lines of code")
    (True, True, False)
    """
    return _says(_CODE, name) and not says_class(name)


def says_class(name: str) -> bool:
    return _says(_CLASS, name)


def says_axis(name: str) -> bool:
    """Whether this is what people call a coordinate, even one that runs 1, 2, 3."""
    return _says(r"[a-hp-z] ?\d*|(feature|var|dim|pc) ?\d+", name)


def says_total(label: str) -> bool:
    return _says(_TOTAL, label)


def says_mean(label: str) -> bool:
    return _says(_MEAN, label)
