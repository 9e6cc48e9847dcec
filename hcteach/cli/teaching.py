"""The commands that hand out and publish the course."""

from pathlib import Path
from typing import Any

import click

from hcteach.cli.options import FILE, column_names
from hcteach.lab import copy_lessons, open_lab

FOLDER = click.Path(file_okay=False, path_type=Path)
solutions_option = click.option("--solutions", is_flag=True, help="Copy the solutions too.")


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--dir", "folder", type=FOLDER, default="hcteach-lessons", help="Your own copies.")
@solutions_option
@click.argument("flags", nargs=-1, type=click.UNPROCESSED)
def lab(folder: Path, solutions: bool, flags: tuple[str, ...]) -> None:
    """Open lesson 1 in JupyterLab.

    The lessons are first copied into a folder of your own, where your work stays from one day
    to the next. Other FLAGS, such as --no-browser or --port 9000, go to Jupyter.
    """
    _copy(folder, solutions)
    open_lab(folder, flags)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@solutions_option
def lessons(folder: Path, solutions: bool) -> None:
    """Copy the lessons into DIR. No file is ever overwritten."""
    _copy(folder, solutions)


@click.command()
@click.argument("class_list", type=FILE, required=False)
@click.option("--count", type=int, help="How many sheets, if there is no CLASS_LIST.  [default: 1]")
@click.option("-o", "--output", type=FILE, default="worksheets.html", help="The sheets.")
@click.option("--keys", type=FILE, help="The worked keys.  [default: NAME-keys.html]")
@click.option("-n", "--points", "n", default=5, help="Points in each problem.")
@click.option("--linkage", default="average")
@click.option("--form", type=click.Choice(["matrix", "points", "line"]), help="What is given.")
@click.option("--tie", is_flag=True, help="Each problem has a tie.")
@click.option("--inversion", is_flag=True, help="Each problem has an inversion.")
@click.option("--separates", is_flag=True, help="Single and complete linkage give other trees.")
@click.option("--seed", help='Any text, such as "week 3", for a fresh set of problems.')
@click.option("--title", help="The heading of each sheet.")
@click.option(
    "--columns",
    metavar="A,B",
    callback=column_names,
    help="The name and id columns of CLASS_LIST, by heading or as 2-3.",
)
@click.option("--sheet", help="The sheet of CLASS_LIST, if it is a workbook.")
@click.option("--encoding", help="Of CLASS_LIST, if the guess is wrong.")
@click.option("--overwrite", is_flag=True, help="Replace the sheets and keys of an earlier run.")
def worksheet(class_list: Path | None, count: int | None, output: Path, **options: Any) -> None:
    """Write a printable problem for each student, and the worked keys in another file."""
    from hcteach.render.worksheets import write_worksheets

    if class_list and count is not None:
        raise click.UsageError("Give a CLASS_LIST or --count, not both.")
    given = {name: value for name, value in options.items() if value is not None}
    written = write_worksheets(output, class_list or (1 if count is None else count), **given)
    click.echo(written)


def _copy(folder: Path, solutions: bool) -> None:
    copied, kept = copy_lessons(folder, solutions=solutions)
    click.echo(f"The lessons are in {folder.expanduser().resolve()}")
    click.echo(f"Files copied: {len(copied)}. Already there, and left as they were: {len(kept)}.")


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--from", "lessons", type=FOLDER, help="Run and publish your own notebooks instead.")
@click.option("--solutions", is_flag=True, help="Publish the solutions too.")
@click.option("--title", help="The name of your course.")
def site(folder: Path, lessons: Path | None, solutions: bool, title: str | None) -> None:
    """Build the course in DIR as web pages with live players.

    The pages need no Python and no network. Open DIR/index.html, or put DIR on any web server.
    A file that this command did not write is never replaced or removed.
    """
    from hcteach.site.building import build_site

    click.echo(build_site(folder, lessons, solutions=solutions, title=title))


COMMANDS = [lab, lessons, worksheet, site]
