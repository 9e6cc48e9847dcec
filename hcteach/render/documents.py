"""The worked steps as Markdown or LaTeX. Whatever a label holds, it stays text."""

import re
from collections.abc import Iterable, Iterator

from hcteach.narration.words import Section
from hcteach.tables import Table

MARKDOWN_MARKUP = re.compile(
    r"[\\`*_<>&|$~#@]"
    r"|\](?=[(\[:])"  # the middle of a link
    r"|:(?=\S)|(?<=www)\."  # a bare address, or an emoji's name
)
# A line that starts with a label such as "1." or "- a" must not start a list.
MARKDOWN_LIST = re.compile(r"^(\d*)([-+=\[]|(?<=\d)[.)](?= |$))")

LATEX = {
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    '"': r"\textquotedbl{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "-{}",  # or two of them would become a dash
    "−": "$-$",
    "×": r"$\times$",
    "≈": r"$\approx$",
    "√": r"$\surd$",
    "²": r"\textsuperscript{2}",
    # TeX does not know Unicode's fences for right-to-left text. \rtl does their job.
    **dict.fromkeys(["\u2068", "\u2069"], ""),
    **dict.fromkeys(map(chr, [*range(32), 127]), " "),
}
RIGHT_TO_LEFT_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200c\u200d]+"
RIGHT_TO_LEFT = re.compile(f"{RIGHT_TO_LEFT_WORD}(?: {RIGHT_TO_LEFT_WORD})*")

PREAMBLE = r"""% !TEX program = xelatex
% Labels in the Latin alphabet work with pdflatex too.
\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx,iftex}
\newcommand{\rtl}[1]{#1}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
  % Name another font here if it lacks the letters of your labels.
  \newcommand{\labelfont}{DejaVu Sans}
  \IfFontExistsTF{\labelfont}{}{\renewcommand{\labelfont}{DejaVuSans.ttf}}
  \IfFontExistsTF{\labelfont}{\setmainfont{\labelfont}[Scale=0.9]}{}
  \ifXeTeX
    \TeXXeTstate=1
    \renewcommand{\rtl}[1]{\leavevmode\beginR{\addfontfeatures{Script=Arabic}#1}\endR}
  \fi
\fi
\newcommand{\worked}[1]{{\leftskip=2em\parskip=0pt\relax#1\par}}
% A table shrinks only if it is wider than the page.
\newcommand{\fitted}[1]{\begin{center}%
  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}\end{center}}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5ex}
\begin{document}
\raggedright
"""


def markdown(handouts: Iterable[Iterable[Section]]) -> str:
    """One document, with a top heading for each run."""
    blocks = []
    for sections in handouts:
        for place, section in enumerate(sections):
            blocks.append(f"{'##' if place else '#'} {_plain_markdown(section.heading)}")
            blocks += map(_markdown_line, section.lines)
            for cell in section.cells:
                blocks.append(_markdown_line(cell.title))
                blocks.append("\n".join(f"- {_markdown_line(line)}" for line in cell.working))
            if section.table:
                blocks.append("\n".join(_markdown_rows(section.table)))
    return "\n\n".join(blocks) + "\n"


def _markdown_line(text: str) -> str:
    return MARKDOWN_LIST.sub(r"\1\\\2", _plain_markdown(text))


def _plain_markdown(text: str) -> str:
    r"""The text, with a backslash before all that Markdown would act on.

    >>> print(_plain_markdown("<b>$5_$</b>"))
    \<b\>\$5\_\$\</b\>
    """
    return MARKDOWN_MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _markdown_rows(table: Table) -> Iterator[str]:
    for place, row in enumerate([table.header, *table.rows]):
        yield f"| {' | '.join(map(_plain_markdown, row))} |"
        if place == 0:
            yield "|" + ":--|" * table.left + "--:|" * (len(row) - table.left)


def latex(handouts: Iterable[Iterable[Section]]) -> str:
    """One document that compiles by itself."""
    blocks = [PREAMBLE]
    for sections in handouts:
        for place, section in enumerate(sections):
            command = "subsection" if place else "section"
            blocks.append(rf"\{command}*{{{_plain_latex(section.heading)}}}")
            blocks += map(_plain_latex, section.lines)
            for cell in section.cells:
                blocks.append(_plain_latex(cell.title))
                blocks += [rf"\worked{{{_plain_latex(line)}}}" for line in cell.working]
            if section.table:
                blocks.append("\n".join(_latex_rows(section.table)))
    return "\n\n".join([*blocks, "\\end{document}\n"])


def _plain_latex(text: str) -> str:
    r"""The text, with nothing left that TeX would act on.

    >>> print(_plain_latex(r"$5_$ \input"))
    \$5\_\$ \textbackslash{}input
    """
    escaped = "".join(LATEX.get(letter, letter) for letter in text.strip())
    return RIGHT_TO_LEFT.sub(r"\\rtl{\g<0>}", escaped)


def _latex_rows(table: Table) -> Iterator[str]:
    columns = "l" * table.left + "|" + "c" * (len(table.header) - table.left)
    yield rf"\fitted{{\begin{{tabular}}{{{columns}}}"
    for place, row in enumerate([table.header, *table.rows]):
        # Without the braces, a row that starts with [ or * would be read as part of the last \\.
        cells = " & ".join(f"{{{_plain_latex(cell)}}}" for cell in row)
        yield cells + (r" \\" if place else r" \\ \hline")
    yield r"\end{tabular}}"
