"""A made-up language, in which any English that has not passed through gettext stands out."""

import re
from gettext import NullTranslations
from string import ascii_letters

CYRILLIC = str.maketrans(ascii_letters, "абцдефгхийклмнопярстувшжызАБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ")
# Arithmetic, and the names of methods and scores, are the same in every language.
SHARED = {"min", "max", "ln", "log", "DIANA", "PAM", "CLARA", "ARI", "NMI"}


class Foreign(NullTranslations):
    def gettext(self, message):
        parts = re.split(r"(\{\w+\})", message)
        parts[::2] = [part.translate(CYRILLIC) for part in parts[::2]]
        return "".join(parts)

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


def english_in(*texts, apart_from=()):
    """The Latin words in these texts, other than clusters such as AD and the user's own words."""
    own = set(re.findall(r"[A-Za-z]+", " ".join(apart_from)))
    words = set(re.findall(r"[A-Za-z]{2,}", " ".join(texts)))
    return {word for word in words - SHARED - own if not word.isupper()}
