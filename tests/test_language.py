"""Messages are written so that they can be translated, and code never reads one."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import hcteach as hc
from tests.foreign import english_in

SOURCES = sorted((Path(__file__).parents[1] / "hcteach").rglob("*.py"))
MESSAGES_IN = {"gettext": 1, "ngettext": 2, "gettext_noop": 1}


def nodes():
    for source in SOURCES:
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            yield f"{source.name}:{getattr(node, 'lineno', 0)}", node


def is_message(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in MESSAGES_IN


def faults_of(call):
    texts = call.args[: MESSAGES_IN[call.func.id]]
    if call.func.id == "gettext" and isinstance(texts[0], ast.Name | ast.Attribute | ast.Subscript):
        return  # a message from a table, which gettext_noop has marked
    if not all(isinstance(text, ast.Constant) for text in texts):
        yield "it is not written out"
        return
    fields = [field for text in texts for field in Formatter().parse(text.value)]
    places = {name for _, name, _, _ in fields if name is not None}
    if any(spec or how for _, _, spec, how in fields) or not all(map(str.isidentifier, places)):
        yield "a place has a format, or no plain name"
    if any(re.search(r"^\s|\s$|\w\(s\)", text.value) for text in texts):
        yield "it is a piece of a sentence, or has no real plural"
    given = {keyword.arg for keyword in call.keywords}
    if call.func.id == "ngettext":
        given, places = given | {"n"}, places | {"n"}
    if call.func.id != "gettext_noop" and None not in given and places != given:
        yield f"it has the places {sorted(places)}, and is given {sorted(given)}"


def test_every_message_is_written_out_with_named_places():
    calls = [(where, node) for where, node in nodes() if is_message(node)]
    assert len(calls) > 50
    assert [(where, fault) for where, call in calls for fault in faults_of(call)] == []


@pytest.mark.parametrize(
    "code",
    [
        'gettext(f"{a} merges.")',
        'gettext("{} merges.", a=a)',
        'gettext("{a} merges.", b=b)',
        'gettext(" and more")',
        'gettext("{n} cell(s).", n=n)',
        'ngettext("{n:,} cell.", "{n:,} cells.", n)',
    ],
)
def test_the_check_sees_a_message_that_cannot_be_translated(code):
    assert list(faults_of(ast.parse(code).body[0].value))


def test_no_message_is_glued_to_other_text():
    def pieces(node):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mult):
            return [node.left, node.right]
        if isinstance(node, ast.JoinedStr):
            return [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        return []

    assert [where for where, node in nodes() if any(map(is_message, pieces(node)))] == []


def test_an_error_and_its_ways_out_are_translated(foreign):
    with pytest.raises(hc.InputError) as caught:
        hc.cluster([10, 1, 5, 9], "ward", "manhattan")
    error = caught.value
    assert english_in(error.cause, error.advice, *(way.label for way in error.choices)) == set()
    options = [way.options for way in error.choices]
    assert options == [
        {"metric": "euclidean"},
        {"linkage": "average"},
    ]
