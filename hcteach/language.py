"""Words for people. Every sentence passes through here, so that it can be translated.

A message is a whole sentence, written out where it is used, with a named place for each thing
that varies. Code may put sentences one after another, but it never builds one from pieces, and
never reads one: another language orders its words and forms its plurals in another way.
"""

import unicodedata
from collections.abc import Sequence
from gettext import NullTranslations

catalogue = NullTranslations()  # it gives every message back in English


def gettext(message: str, /, **places: object) -> str:
    """The message in the reader's language, with its places filled in.

    A whole number is written as a count. Give any other number as text.

    >>> gettext("{a} is one of {n} points.", a="Ohio", n=1200)
    'Ohio is one of 1,200 points.'
    """
    return _filled(catalogue.gettext(message), places)


def ngettext(one: str, many: str, n: int, /, **places: object) -> str:
    """The form of the message that suits the number `n`, which fills the place {n}.

    >>> [ngettext("{n} cell is left.", "{n} cells are left.", n) for n in (1, 2)]
    ['1 cell is left.', '2 cells are left.']
    """
    return _filled(catalogue.ngettext(one, many, int(n)), {"n": int(n), **places})


def gettext_noop(message: str) -> str:
    """Marks a message that is kept in a table. Pass it to `gettext` when it is shown."""
    return message


def _filled(message: str, places: dict[str, object]) -> str:
    if not places:
        return message
    return message.format_map(
        {name: f"{x:,}" if type(x) is int else x for name, x in places.items()}
    )


def sentences(*whole: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, whole))


def listed(names: Sequence[str], most: int = 8) -> str:
    """The first few names, for a place in a sentence.

    >>> listed("ABC"), listed("ABCDE", most=3)
    ('A, B, C', 'A, B, C and 2 more')
    """
    shown = ", ".join(names[:most])
    if len(names) <= most:
        return shown
    return ngettext("{names} and {n} more", "{names} and {n} more", len(names) - most, names=shown)


def joined(names: Sequence[str]) -> str:
    """All the names, for a place in a sentence.

    >>> joined("A"), joined("ABC")
    ('A', 'A, B and C')
    """
    if len(names) < 2:
        return "".join(names)
    return gettext("{names} and {last}", names=", ".join(names[:-1]), last=names[-1])


def capitalized(term: str) -> str:
    """A term that begins a sentence. Unlike `str.capitalize`, this leaves "ward.D" its D."""
    return term[:1].upper() + term[1:]


def isolated(name: str) -> str:
    """`name`, fenced off if it runs right to left, so that it cannot reorder a sum beside it.

    >>> isolated("Łódź"), len(isolated("علی"))
    ('Łódź', 5)
    """
    if name.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        return name
    return f"\u2068{name}\u2069"
