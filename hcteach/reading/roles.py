"""Which columns are clustered on, and which hold names, row numbers or classes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeAlias

import numpy as np

from hcteach.data.dataset import AsRead, Dataset
from hcteach.data.labels import default_labels, distinct, positions, short
from hcteach.data.points import ways_round_gaps
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed, ngettext, sentences
from hcteach.reading.cells import Column

# A column's name, its place from 0, False for "there is none", or None for "find it".
WhichColumn: TypeAlias = str | int | None

FEW_ROWS = 10  # in a shorter table, even categories can all differ


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about the table. It overrules every guess."""

    columns: Iterable[str | int] | str | int | None = None
    labels: WhichColumn = None
    groups: WhichColumn = None
    mixed: bool = False
    drop_missing: bool = False
    header: bool | None = None
    decimal: str | None = None
    kind: str | None = None
    summaries: bool | None = None  # whether rows that look like totals or means are such


def assemble(
    table: Sequence[Column],
    options: ReadOptions,
    place: Callable[[int], str],
    *,
    named: bool,
    row_names: Sequence[str] | None = None,
    in_a_frame: bool = False,
    totals: Column | None = None,
) -> Dataset:
    """The Dataset of these columns. Its gaps, if `options` allow any, are still in it.

    `place` says where a row is in its source. `named` is False if the table had no header.
    `totals` is a column that sums up the others.
    """
    names = [column.name for column in table]

    def chosen(choice: WhichColumn) -> Column | None:
        if choice is None or choice is False:
            return None
        found = positions([choice], names, "column")
        if len(found) > 1:
            raise InputError(
                gettext(
                    'Labels and groups each come from one column, and "{name}" is more.',
                    name=choice,
                )
            )
        return table[found[0]]

    label, group = chosen(options.labels), chosen(options.groups)
    wanted = [options.columns] if isinstance(options.columns, str | int) else options.columns
    wanted = None if wanted is None else list(wanted)
    asked = [table[j] for j in positions(wanted or [], names, "column")]
    free = [c for c in _without(table, label, group, totals, *asked) if not c.is_empty]

    numeric = [column for column in table if column.is_numeric]
    ids = [c for c in free if _is_id(c, table, len(numeric), named)]
    codes = [c for c in _without(free, *ids) if named and _is_code(c)]
    classes = [c for c in table if _is_class(c, numeric, named, in_a_frame)]
    if options.groups is None:
        for item in wanted or ():
            column = None if isinstance(item, str) else table[item]
            if column and (column in classes or _may_be_class(column, numeric, named)):
                raise _counted_from_one(column, asked, table)
    classes = [column for column in classes if column in free]
    if options.labels is None and row_names is None:
        label = _label_column(free, ids + codes, table[0], options.mixed, named or bool(numeric))
    if options.groups is None:
        group = next((column for column in classes if column is not label), None)

    rest = _without(free, label, group, *ids, *codes, *classes)
    everything = [column for column in rest if column.is_numeric or not _holds_names(column)]
    measures = [column for column in everything if column.is_numeric]
    words = _without(everything, *measures)
    if wanted is not None:
        measures = everything = asked
    elif len(measures) > 1 and (named or not in_a_frame):
        doubts = {c: "groups" for c in measures if _may_be_class(c, measures, named)}
        doubts |= {c: "labels" for c in measures if _may_be_id(c, table, named, in_a_frame)}
        if doubts and len(doubts) < len(measures):
            taken = {"labels": label or row_names, "groups": group}
            vacant = [job for job in taken if not taken[job] and getattr(options, job) is None]
            raise _which_columns(doubts, everything if options.mixed else measures, table, vacant)

    labels = distinct(label.as_labels()) if label else row_names and distinct(row_names)
    labels = labels or default_labels(len(table[0].numbers))

    def why_set_aside(column: Column) -> str:
        if column is totals:
            return gettext("{name} (sums up the others)", name=column.name)
        if column in codes:
            return gettext("{name} (codes)", name=column.name)
        if column in ids:
            return gettext("{name} (names the rows)", name=column.name)
        if column in classes:
            return gettext("{name} (classes)", name=column.name)
        if column.is_empty:
            return gettext("{name} (empty)", name=column.name)
        if column.is_numeric:
            return gettext("{name} (not chosen)", name=column.name)
        return gettext("{name} (text)", name=column.name)

    def build(used: list[Column], group: Column | None) -> Dataset:
        notes = []
        if label:
            notes.append(gettext('Labels come from the column "{name}".', name=label.name))
        if group:
            notes.append(gettext('Groups come from the column "{name}".', name=group.name))
        if aside := [why_set_aside(column) for column in _without(table, label, group, *used)]:
            notes.append(gettext("Set aside: {columns}.", columns=listed(aside)))
        jobs = {group: "group", label: "label"} | dict.fromkeys(used, "coordinate")
        as_read = AsRead(
            tuple(names),
            tuple(jobs.get(column, "unused") for column in table),
            tuple(zip(*(column.texts[:8] for column in table), strict=True)),
        )
        return replace(_dataset(used, tuple(labels), group, notes), as_read=as_read)

    if not everything:
        raise _nothing_left(table)
    _refuse_bad_cells(everything, options, lambda row: f'{place(row)} ("{short(labels[row])}")')
    if options.mixed or not measures:
        return build(everything, group)
    # The only column of words beside measurements is worth showing as their groups.
    lone = words[0] if len(words) == 1 and options.groups is None else None
    splits = lone and 1 < len(set(lone.texts)) < len(labels) <= 2 * len(lone.typos)
    data = build(measures, group or (lone if splits else None))
    if measures == everything or (lone and not named):
        return data
    return replace(data, with_categories=build(everything, group))


def _without(columns: Sequence[Column], *taken: Column | None) -> list[Column]:
    gone = set(taken)
    return [column for column in columns if column not in gone]


def _counts_rows(column: Column) -> bool:
    return column.is_whole and bool((column.numbers[1:] == column.numbers[:-1] + 1).all())


def _is_id(column: Column, table: Sequence[Column], numeric: int, named: bool) -> bool:
    """Whether a column surely identifies rows: its name and its numbers both say so."""
    name, first = column.name, column is table[0]
    if says_id(name):
        return column.is_whole or not column.is_numeric or name.lower() == "id"
    if not column.is_whole or numeric < 2:
        return False
    if not _counts_rows(column):
        # An index is as often a measurement, unless pandas made it of the rows that it kept.
        made_by_pandas = name == "index" and bool((np.diff(column.numbers) > 0).all())
        by_name = says_name(name) and (made_by_pandas or not says(_ALSO_MEASURED, name))
        return first and by_name and column.variety == 1
    if not named:
        return first and column.numbers[0] in (0, 1) and not table[1].is_numeric
    if name == "X":  # what R's read.csv calls the row numbers
        return column.numbers[0] in (0, 1) and all(other.name.lower() != "y" for other in table)
    years = first and len(column.numbers) > 3 and 1800 <= column.numbers[0] <= 2100
    return says_name(name) or (years and not says_axis(name))


def _may_be_id(column: Column, table: Sequence[Column], named: bool, in_a_frame: bool) -> bool:
    """Whether the numbers look like row numbers or student numbers, but could be measured."""
    x, first = column.numbers, column is table[0]
    natural = column.is_whole and np.isfinite(x).all() and x.min() >= 0
    if not natural or (named and says_axis(column.name)):
        return False
    # A DataFrame has its index for row numbers. Ages can run 20, 21, 22, but not for long.
    if _counts_rows(column) and not in_a_frame and len(x) > 3:
        from_the_start = x[0] <= 1 or (first and (len(x) >= FEW_ROWS or x[0] % 100 == 1))
        if from_the_start and (named or (first and sum(c.is_numeric for c in table) > 2)):
            return True
    if len(set(x.tolist())) < max(3, 0.9 * len(x)):
        return False
    if says_name(column.name) or says(_NUMBERED, column.name):
        return not says(_ALSO_MEASURED, column.name)
    # Nobody rounds a student number, and it dwarfs the marks beside it.
    others = (other.numbers for other in table if other.is_numeric and other is not column)
    if (x % 10 == 0).mean() > 0.5 or any((np.abs(other) > x.min() / 10).any() for other in others):
        return False
    digits = len(str(int(x.min())))
    close = np.ptp(x) < x.max() / 10 and (len(x) > 3 or digits >= 6)
    if not first or any(not c.is_numeric and c.variety == 1 for c in table[1:]):
        return close and digits >= 6
    equally_long = digits == len(str(int(x.max()))) and len(x) > 3
    rising = close and x.min() > 999 and not 1500 < x.min() < 2100 and (np.diff(x) > 0).all()
    return bool(rising or (digits >= 5 and close) or (digits >= 6 and (equally_long or not named)))


def _is_class(column: Column, numeric: list[Column], named: bool, in_a_frame: bool) -> bool:
    """Whether a column surely holds known classes."""
    if not named:
        # Collections of test data end each row with its class: 1, 1, 1, 2, 2, 2.
        if in_a_frame or len(numeric) < 3 or column is not numeric[-1]:
            return False
        return (
            not any(c.is_whole for c in numeric[1:-1]) and _are_codes(column) and _in_runs(column)
        )
    if says("target|outcome", column.name) and column.is_numeric:
        # A target for sales is a measurement. Classes are few, or come in order.
        each = 1.5 if _in_runs(column) else len(column.numbers) ** 0.5
        return _are_codes(column, each) and bool(np.nanmin(column.numbers) <= 1)
    return says_class(column.name) and (column.is_whole or not column.is_numeric)


def _may_be_class(column: Column, numeric: list[Column], named: bool) -> bool:
    """Whether a column looks like codes of classes, but could be counts."""
    if not _are_codes(column, each=2) or (named and says_axis(column.name)):
        return False
    if says_name(column.name) and not says(_ALSO_MEASURED, column.name):
        return True  # such as "Site" or "Code"
    if len(numeric) < 3 or column not in (numeric[0], numeric[-1]) or not _are_codes(column):
        return False
    fine = [not other.is_whole for other in _without(numeric, column)]
    if _in_runs(column):
        return any(fine) or len(column.numbers) >= 3 * FEW_ROWS
    few = len(column.numbers) > FEW_ROWS and bool(np.ptp(column.numbers) < 4)
    return few and not named and all(fine)


def _are_codes(column: Column, each: float = 3) -> bool:
    """Whether these are a few small whole numbers, with about `each` rows or more for each."""
    if not column.is_whole:
        return False
    kinds = np.unique(column.numbers[np.isfinite(column.numbers)])
    small = np.abs(kinds).max() <= len(kinds) + 2
    return bool(small and 1 < len(kinds) <= len(column.numbers) / each)


def _in_runs(column: Column) -> bool:
    x = column.numbers
    return int(np.count_nonzero(x[1:] != x[:-1])) + 1 == len(np.unique(x))


def _keeping(kept: Sequence[Column], table: Sequence[Column]) -> list[str]:
    """The value of `columns=` for these. Many are given as ranges, which count from 1."""
    if len(kept) <= 8:
        return [column.name for column in kept]
    wanted = set(kept)
    runs = groupby(enumerate(table, 1), key=lambda pair: pair[1] in wanted)
    places = [[place for place, _ in run] for keep, run in runs if keep]
    return [f"{run[0]}-{run[-1]}" for run in places]


def _which_columns(
    doubts: dict[Column, str], used: list[Column], table: Sequence[Column], vacant: list[str]
) -> InputError:
    """`doubts` has the other job that each column may have. `vacant` jobs have no column yet."""

    def leaving_out(*columns: Column) -> Choice:
        jobs = {doubts[column]: column.name for column in columns if doubts[column] in vacant}
        label = gettext("Do not cluster on {names}", names=listed([c.name for c in columns]))
        return Choice(label, {"columns": _keeping(_without(used, *columns), table), **jobs})

    causes = [
        gettext('The column "{name}" may number the rows, or be a measurement.', name=column.name)
        if job == "labels"
        else gettext('The column "{name}" may hold classes, or be a measurement.', name=column.name)
        for column, job in doubts.items()
    ]
    label = gettext("Cluster on {names} too", names=listed([column.name for column in doubts]))
    return InputError(
        sentences(*causes),
        "",
        leaving_out(*doubts),
        *(leaving_out(column) for column in doubts if len(doubts) > 1),
        Choice(label, {"columns": _keeping(used, table)}),
    )


def _counted_from_one(column: Column, asked: list[Column], table: Sequence[Column]) -> InputError:
    """People count columns from 1, so a place that lands on the classes may be one too far."""
    readings = [asked]
    if table[0] not in asked:
        readings.insert(0, [table[table.index(each) - 1] for each in asked])
    return InputError(
        gettext(
            'Places count from 0, so {place} is the column "{name}", which looks like classes.',
            place=str(table.index(column)),
            name=column.name,
        ),
        "",
        *(
            Choice(
                gettext("Cluster on {names}", names=listed([each.name for each in reading])),
                {"columns": _keeping(reading, table)},
            )
            for reading in readings
        ),
    )


def _holds_dates(column: Column) -> bool:
    """Whether every number is a date written as 20040112. Measurements hardly ever all are."""
    known = column.numbers[np.isfinite(column.numbers)]
    year, month, day = known // 10_000, known // 100 % 100, known % 100
    ranges = (year, 1900, 2099), (month, 1, 12), (day, 1, 31)
    return len(known) > 2 and all(low <= x.min() and x.max() <= high for x, low, high in ranges)


def _is_code(column: Column) -> bool:
    """Whether a column holds postcodes or the like, by its name or by a zero as in 02134."""
    if not column.is_whole:
        return False
    if _holds_dates(column) and not says_axis(column.name):
        return True
    if says_code(column.name):
        # A column called "phones" or "mobile" may also count things, or say yes and no.
        return bool(np.nanmin(column.numbers) >= 100) or column.name.lower().endswith("code")
    cells = [cell for cell in (column.cells or ())[:200] if cell.isdigit()]
    padded = any(len(cell) >= 5 and cell[0] == "0" for cell in cells)
    return padded and len(set(map(len, cells))) == 1 and not says_axis(column.name)


def _holds_names(column: Column) -> bool:
    many = len(column.numbers) >= FEW_ROWS
    return column.levels is None and column.variety == 1 and (many or says_name(column.name))


def _label_column(
    free: list[Column], ids: list[Column], first: Column, mixed: bool, likely: bool
) -> Column | None:
    """Names are better labels than numbers, and a column that says it holds names is best."""
    words = [column for column in free if not column.is_numeric and column.levels is None]
    candidates = [
        *(c for c in words if says_name(c.name) and not says_id(c.name) and c.variety > 0.5),
        *(c for c in words if c is first and c.variety >= (1 if mixed else 0.8) and likely),
        *(c for c in words if _holds_names(c) or (c.variety == 1 and likely and not mixed)),
        *(c for c in ids if c.variety > 0.5),
    ]
    return candidates[0] if candidates else None


def _nothing_left(table: Sequence[Column]) -> InputError:
    cause = ngettext(
        "No column is left to cluster on: {names} looks like names, row numbers or classes.",
        "No column is left to cluster on: {names} look like names, row numbers or classes.",
        len(table),
        names=listed([column.name for column in table]),
    )
    advice = gettext("Check that the numbers are in columns of their own.")
    numeric = [column.name for column in table if column.is_numeric]
    usable = numeric or [column.name for column in table if not column.is_empty]
    label = gettext("Cluster on {names} all the same", names=listed(usable))
    return InputError(cause, advice, *([Choice(label, {"columns": usable})] if usable else []))


def _refuse_bad_cells(
    usable: list[Column], options: ReadOptions, where: Callable[[int], str]
) -> None:
    if options.drop_missing:
        return
    faults = []
    for column in usable:
        if column.is_numeric or column.is_empty:
            rows = column.typos if options.mixed else np.flatnonzero(~np.isfinite(column.numbers))
            faults += [(int(row), column) for row in rows]
    if not faults:
        return
    row, column = min(faults, key=lambda fault: fault[0])
    if row in column.typos:
        cause = gettext(
            '{row} has "{cell}", which is not a finite number, in column "{name}".',
            row=where(row),
            cell=short(column.texts[row]),
            name=column.name,
        )
    else:
        cause = gettext('{row} has no value in column "{name}".', row=where(row), name=column.name)
    if more := len(faults) - 1:
        others = ngettext(
            "{n} more cell has such a fault.", "{n} more cells have such a fault.", more
        )
        cause = sentences(cause, others)
    no_gaps = np.zeros(len(column.numbers), bool)
    gaps = np.column_stack(
        [~np.isfinite(c.numbers) if c.is_numeric or c.is_empty else no_gaps for c in usable]
    )
    typos = any(len(column.typos) for column in usable if column.is_numeric)
    raise InputError(cause, gettext("Correct the cell."), *ways_round_gaps(gaps, typos))


def _dataset(
    used: list[Column], labels: tuple[str, ...], group: Column | None, notes: list[str]
) -> Dataset:
    values = np.empty((len(labels), len(used)))
    categories = {}
    for j, column in enumerate(used):
        if column.is_numeric or column.is_empty:
            values[:, j] = np.where(np.isfinite(column.numbers), column.numbers, np.nan)
        else:
            values[:, j], categories[column.name] = column.coded()
    return Dataset(
        labels,
        values,
        columns=tuple(column.name for column in used),
        groups=group.as_groups() if group else None,
        notes=tuple(notes),
        categories=categories,
        ordered=frozenset(column.name for column in used if column.ordered),
    )


# What the name of a column says about its job, in the languages of our classes.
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
_ALSO_MEASURED = r"index|point"
# These may number things or count them.
_NUMBERED = r".+ (no|nr|number)|.+(nummer|numarası)|matri[ck].*|(nr|numer|numéro|número) (?!de ).+"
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


def says(pattern: str, name: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name[:80])
    return re.fullmatch(pattern, spaced.strip().replace("İ", "i"), re.IGNORECASE) is not None


def says_id(name: str) -> bool:
    """
    >>> says_id("CustomerID"), says_id("Unnamed: 0"), says_id("acid")
    (True, True, False)
    """
    return name in ("#", "№") or (says(_ID, name) and not says_class(name))


def says_name(name: str) -> bool:
    return says_id(name) or says(_NAME, name)


def says_code(name: str) -> bool:
    """
    >>> says_code("ZIP"), says_code("home_phone"), says_code("lines of code")
    (True, True, False)
    """
    return says(_CODE, name) and not says_class(name)


def says_class(name: str) -> bool:
    return says(_CLASS, name)


def says_axis(name: str) -> bool:
    """Whether this is what people call a coordinate, even one that runs 1, 2, 3."""
    return says(r"[a-hp-z] ?\d*|(feature|var|dim|pc) ?\d+", name)


def says_total(label: str) -> bool:
    return says(_TOTAL, label)


def says_mean(label: str) -> bool:
    return says(_MEAN, label)
