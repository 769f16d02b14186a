"""The `baldwin-lab` command. Heavy imports wait inside each command, so `--help` is instant."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from baldwin_lab.model.errors import InputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Load = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE.py",
        help="Run this Python file and offer its learners and landscapes by name. Repeatable.",
    ),
]


@app.callback(invoke_without_command=True)
def lab(context: typer.Context) -> None:
    """Study and teach how learning guides evolution. With no command, open the dashboard."""
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Address to listen on: 127.0.0.1, or all of them with --classroom."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8765,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    classroom: Annotated[
        bool, typer.Option("--classroom", help="Let a class join over the local network.")
    ] = False,
    board: Annotated[
        Path, typer.Option(metavar="FILE.sqlite", help="Where --classroom keeps the class board.")
    ] = Path("class-board.sqlite"),
    lesson: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE.toml", help="Add a lesson of your own. Repeatable."),
    ] = None,
    load: Load = None,
) -> None:
    """Open the dashboard: watch agents, run small sweeps, take the lessons."""
    from baldwin_lab.server.launch import launch

    launch(host, port, browser, board if classroom else None, lesson or [], load or [])


def main() -> None:
    try:
        app()
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
