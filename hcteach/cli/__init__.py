"""The `hcteach` command.

Each command imports what it needs when it runs, so that `hcteach steps` never waits for
matplotlib or Jupyter.
"""

import csv
import io
import shlex
import sys
from typing import Any

import click

from hcteach.cli import analysis, teaching
from hcteach.errors import Choice, InputError


class Commands(click.Group):
    """Shows a user's mistake as a message, not as a traceback."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Windows gives a pipe an old code page, which has no √ and no Persian letters.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            command = self.commands[str(ctx.invoked_subcommand)]
            lines = [error.cause, error.advice]
            for way in error.ways_out:
                if flags := flags_for(way, command):
                    lines.append(f"{way.label}: {shlex.join(flags)}")
            raise click.ClickException("\n".join(filter(None, lines))) from error


def flags_for(way: Choice, command: click.Command) -> list[str]:
    """What to give `command` to take this way out. Empty, if the command cannot take it.

    >>> flags_for(Choice("", {"header": False, "columns": ["a", "b"]}), analysis.steps)
    ['--no-header', '--columns', 'a,b']
    """
    wanted = dict(way.options)
    if wanted.pop("mixed", False):  # a command keeps gaps when its metric accepts them
        wanted["metric"] = "gower"
    options = [param for param in command.params if isinstance(param, click.Option)]
    flags = []
    for name, value in wanted.items():
        flag = "--" + name.replace("_", "-")
        option = next((one for one in options if flag in one.opts or name == one.name), None)
        if option is None or value is None:
            return []
        flag = flag if flag in option.opts else option.opts[0]
        if not option.is_flag:
            flags += [flag, _as_typed(value)]
        elif value:
            flags.append(flag)
        elif option.secondary_opts:
            flags.append(option.secondary_opts[0])
        else:
            return []
    return flags


def _as_typed(value: object) -> str:
    if isinstance(value, range):
        return f"{value[0]}-{value[-1]}"
    if isinstance(value, list | tuple):
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()
    return "none" if value is False else str(value)


@click.group(
    cls=Commands,
    commands=[*teaching.COMMANDS, *analysis.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="hcteach")
def main() -> None:
    """Learn hierarchical clustering by watching it happen. Start with: hcteach lab"""
