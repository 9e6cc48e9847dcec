"""The options that say which data to use, shared by every command that takes a FILE."""

import csv
import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hcteach.errors import InputError, look_up

if TYPE_CHECKING:
    from hcteach.data.dataset import Dataset

FILE = click.Path(dir_okay=False, path_type=Path)


def column_names(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    """The names between commas. One that has a comma of its own is in quotes, as in a CSV file."""
    if text is None:
        return None
    return [name.strip() for row in csv.reader(text.splitlines()) for name in row]


# These go to `read` under the same names.
READING = {
    "columns": click.option(
        "--columns",
        metavar="A,B",
        callback=column_names,
        help="Cluster on these columns, by name or as 3-4 or 1,3.",
    ),
    "labels": click.option("--labels", metavar="COLUMN", help='The column of names, or "none".'),
    "groups": click.option("--groups", metavar="COLUMN", help='Known classes, or "none".'),
    "sheet": click.option("--sheet", help="A workbook's sheet, or a .mat file's variable."),
    "encoding": click.option("--encoding", help="Such as cp1250, if the guess is wrong."),
    "header": click.option("--header/--no-header", default=None, help="Is row 1 a header?"),
    "summaries": click.option(
        "--summaries/--no-summaries", default=None, help="Are rows like totals to be left out?"
    ),
    "decimal": click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    "kind": click.option(
        "--kind",
        type=click.Choice(["points", "distances", "similarities"], case_sensitive=False),
        help="What the file holds.",
    ),
    "symmetrize": click.option(
        "--symmetrize", is_flag=True, default=None, help="Average the two halves of a matrix."
    ),
    "drop_missing": click.option(
        "--drop-missing", is_flag=True, help="Leave out each row that has a gap or a typo."
    ),
}
DATA = [
    click.argument("file", type=FILE, required=False),
    click.option("--dataset", metavar="NAME", help="A built-in set, such as iris15, for FILE."),
    click.option("--metric", default="euclidean", help="How far apart two points are."),
    *READING.values(),
    click.option("--standardize", is_flag=True, help="Give each column mean 0 and deviation 1."),
    click.option("--transpose", is_flag=True, help="Cluster the columns, not the rows."),
    click.option("--sample", type=int, metavar="N", help="Use N rows, drawn at random."),
    click.option("--seed", default=0, help="Decides all that is random."),
]
# These act on the table as it was read, so they cannot mend a fault of the transposed one.
BEFORE_TRANSPOSING = {"columns", "sample", "standardize", "transpose"}


def takes_data(default: str | None) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command FILE and its options. The command gets `data` and `metric` in their place."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_data(
            file: Path | None,
            dataset: str | None,
            standardize: bool,
            transpose: bool,
            sample: int | None,
            seed: int,
            **options: Any,
        ) -> None:
            given = {name: options.pop(name) for name in READING}
            reading = {name: value for name, value in given.items() if value is not None}
            if file and dataset:
                raise click.UsageError("Give a FILE or --dataset, not both.")
            if file:
                _refuse_to_replace(file, options)
                data = _read(file, reading, options["metric"], whole=bool(sample or transpose))
            elif name := dataset or default:
                data = _built_in(name, reading)
            else:
                raise click.UsageError("Give a FILE, or a built-in set such as --dataset iris.")
            data = data if sample is None else data.sample(sample, seed=seed)
            data = data.standardized() if standardize else data
            data = data.transposed() if transpose else data
            try:
                command(data=data, **options)
            except InputError as error:
                if not transpose:
                    raise
                ways = [way for way in error.ways_out if BEFORE_TRANSPOSING.isdisjoint(way.options)]
                raise InputError(error.cause, error.advice, *ways) from error

        for option in reversed(DATA):
            with_data = option(with_data)
        return with_data

    return decorate


def _refuse_to_replace(file: Path, options: dict[str, Any]) -> None:
    for output in options.values():
        if isinstance(output, Path) and output.exists() and file.exists() and output.samefile(file):
            raise InputError(f'"{output}" is the file of your data.', "Save under another name.")


def _read(file: Path, reading: dict[str, Any], metric: str, whole: bool) -> "Dataset":
    from hcteach import limits
    from hcteach.clustering.metrics import find_metric
    from hcteach.reading.reader import read

    for role in reading.keys() & {"labels", "groups"}:
        reading[role] = False if reading[role].lower() == "none" else reading[role]
    limit = None if whole else limits.TREE_POINTS
    return read(file, mixed=find_metric(metric).mixed, at_most=limit, **reading)


def _built_in(name: str, reading: dict[str, Any]) -> "Dataset":
    from hcteach.data.datasets import BUILT_IN
    from hcteach.data.points import without_gaps

    data = look_up(name, BUILT_IN, "built-in set")()
    if "columns" in reading:
        data = data.select(reading.pop("columns"))
    if reading.pop("drop_missing"):
        data = without_gaps(data)
    if reading:
        raise click.UsageError(f"--{min(reading)} says how to read a FILE, and none was given.")
    return data
