"""LaTeX as MathML, which browsers draw themselves, with no script and no network."""

import html
import re
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd", "menclose"),
}
ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "mathsize"),
    *("stretchy", "fence", "form", "accent", "movablelimits", "minsize", "maxsize"),
    *("lspace", "rspace", "linethickness", "columnalign", "notation", "width", "height", "depth"),
}


def mathml(latex: str, block: bool) -> str | None:
    r"""The formula, or None if it has a mistake or a command that the converter does not know.

    >>> mathml("a<2", block=False)
    '<math display="inline"><mrow><mi>a</mi><mo>&lt;</mo><mn>2</mn></mrow></math>'
    >>> mathml(r"\nosuch{x}", block=False) is None
    True
    """
    # The converter knows the rows of `aligned` under the name of its twin.
    latex = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", latex)
    latex = re.sub(r"\\(?:begin|end)\{equation\*?\}", "", latex)
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # its errors have no common base
        return None
    math.attrib.pop("xmlns")
    for part in math.iter():
        if part.tag == "mi" and re.match(r"\\[A-Za-z]", part.text or ""):
            return None
        # Its own writer would pass a "<" in \text{...} on as markup.
        part.text = html.unescape(part.text or "")
    return ElementTree.tostring(math, encoding="unicode", method="html")
