"""The `hcteach` command.

Each command imports what it needs when it runs, so that `hcteach steps` never waits for
matplotlib or Jupyter.
"""

import io
import sys
from typing import Any

import click

from hcteach.cli import analysis, teaching
from hcteach.cli.options import as_flags
from hcteach.errors import InputError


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
            raise click.ClickException(as_flags(str(error))) from error


@click.group(
    cls=Commands,
    commands=[*teaching.COMMANDS, *analysis.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="hcteach")
def main() -> None:
    """Learn hierarchical clustering by watching it happen. Start with: hcteach lab"""
