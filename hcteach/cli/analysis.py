"""The commands that cluster some data."""

import csv
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hcteach.cli.options import FILE, takes_data
from hcteach.files import replacing

if TYPE_CHECKING:
    from hcteach.clustering.tree import Tree
    from hcteach.data.dataset import Dataset
    from hcteach.render.export import Steps

LINKAGE_HELP = "single, complete, average, weighted, centroid, median, ward, ward.D or diana."
ties_option = click.option(
    "--ties",
    type=click.Choice(["pencil", "exact"]),
    default="pencil",
    help="exact lets rounding noise decide, as R does.",
)


@click.command()
@click.option("--linkage", default="average", help=LINKAGE_HELP)
@click.option("--explain", is_flag=True, help="Work out every new cell.")
@click.option("--largest", default=20, type=click.IntRange(1), help="The largest matrix to print.")
@click.option("-k", "--k", type=int, help="End with the tree cut into K clusters.")
@click.option("-o", "--output", type=FILE, help="Write each point's cluster to this .csv.")
@ties_option
@takes_data(default="line")
def steps(
    data: "Dataset",
    linkage: str,
    metric: str,
    ties: str,
    explain: bool,
    largest: int,
    k: int | None,
    output: Path | None,
) -> None:
    """Print each level's merge and matrix.

    With no FILE and no --dataset, the points are 10, 1, 5 and 9.
    """
    from hcteach.clustering.metrics import prepare
    from hcteach.clustering.runs import run_on
    from hcteach.errors import whole_number
    from hcteach.narration.handout import handout

    if output and k is None:
        raise click.UsageError("-o writes each point's cluster. Say how many there are, with -k.")
    if output and output.suffix.lower() != ".csv":
        raise click.UsageError("-o writes a .csv. For other kinds of file, use hcteach export.")
    if k is not None:
        whole_number(k, "k", 1, len(data))
    run = run_on(*prepare(data, metric), linkage, ties=ties)
    # The file comes first, so that it is written even if the reader of the levels stops early.
    if k and output:
        write_assignments(run.tree, k, output)
    for section in handout(run, k=k, explain=explain, largest=largest):
        click.echo(f"{section}\n")
    if output:
        click.echo(f"Saved {output}")


def _steps(_: click.Context, __: click.Parameter, text: str | None) -> "Steps":
    if text is None:
        return None
    if text == "all":
        return "all"
    found = [re.fullmatch(r"\s*(\d{1,6})(?:-(\d{1,6}))?\s*", part) for part in text.split(",")]
    if not all(found):
        raise click.BadParameter("Write one step, several such as 0,2,5-7, or all.")
    return [s for one in found if one for s in range(int(one[1]), int(one[2] or one[1]) + 1)]


@click.command()
@click.option("-o", "--output", type=FILE, required=True, help="The file to write.")
@click.option(
    "--linkage",
    "linkages",
    multiple=True,
    default=["average"],
    help=f"{LINKAGE_HELP} Repeat it to put several in one file.",
)
@click.option("--step", callback=_steps, help="One step, several such as 0,2,5-7, or all.")
@click.option("-k", "--k", type=int, help="Show the tree cut into K clusters.")
@click.option("--theme", type=click.Choice(["light", "dark"]), default="light")
@click.option("--beats", is_flag=True, help="A picture each for Find, Merge and Update.")
@click.option("--seconds", type=float, help="How long a film shows each frame.")
@click.option("--scale", type=float, help="Dots to a pixel, in a .png, .gif or .mp4.")
@ties_option
@takes_data(default="line")
def export(
    data: "Dataset", output: Path, linkages: tuple[str, ...], metric: str, ties: str, **options: Any
) -> None:
    """Save the player as a page, a film, slides, a picture or a handout.

    The ending of the output's name chooses: .html, .gif, .mp4, .pdf, .png, .svg, .md or .tex.
    """
    from hcteach.render.export import kind_of, save_runs
    from hcteach.scenes.playing import record_run

    kind_of(output, handouts=True)
    names = [name for several in linkages for name in several.split(",")]
    runs = [record_run(data, name, metric, ties=ties) for name in names]
    _describe(runs[0].data)
    click.echo(f"Saved {save_runs(runs, output, **options)}")


@click.command("choose-k")
@click.option(
    "--method",
    "--linkage",
    help="A linkage, diana, kmeans, pam or clara. "
    "The default is ward for Euclidean distances, and average for others.",
)
@click.option("--k-max", default=10, help="The most clusters to try.")
@click.option("-o", "--output", type=FILE, help="Also save an .html, .png, .svg or .pdf.")
@click.option("-k", "--k", type=int, help="The clustering that the saved file shows first.")
@takes_data(default=None)
def choose_k(
    data: "Dataset", method: str | None, metric: str, k_max: int, output: Path | None, k: int | None
) -> None:
    """Say how many clusters the elbow, the silhouette, the gap and 30 indices find."""
    from hcteach.validity.picks import choose

    if output:
        from hcteach.render.export import kind_of

        kind_of(output)  # A misspelt name should not cost a long run.
    elif k is not None:
        raise click.UsageError("-k chooses what a saved file shows. Name the file with -o.")
    seed = click.get_current_context().params["seed"]
    choice = choose(data, method, metric, k_max=k_max, seed=seed)
    _describe(data)
    click.echo(f"\n{choice}")
    if output:
        choice.save(output, k=k)
        click.echo(f"Saved {output}")


def _describe(data: "Dataset") -> None:
    click.echo("\n".join([f"{data.summary()}.", *data.notes]))


def write_assignments(tree: "Tree", k: int, path: Path) -> None:
    """A row for each point: its label, its cluster, and its known group if it has one."""
    columns = {"label": tree.data.labels, "cluster": tree.cut(k=k), "group": tree.data.groups}
    known = {name: cells for name, cells in columns.items() if cells is not None}
    # Without the signature of utf-8-sig, Excel garbles every letter outside ASCII.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        # The quotes keep a label whole where a spreadsheet splits cells at semicolons.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(known)
        for label, cluster, *group in zip(*known.values(), strict=True):
            writer.writerow([as_text(label), int(cluster), *map(as_text, group)])


def as_text(value: object) -> str:
    """A cell that no spreadsheet takes for a formula. A plain number is left as it is.

    >>> [as_text(label) for label in ("=1+1", "@home", "-3", "Ann")]
    ["'=1+1", "'@home", '-3', 'Ann']
    """
    text = str(value)
    formula = re.match(r"\s*[=+\-@＝＋－＠]", text) and not re.fullmatch(r"-[0-9.]+", text)
    return f"'{text}" if formula else text


COMMANDS = [steps, export, choose_k]
