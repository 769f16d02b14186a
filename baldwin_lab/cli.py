"""The `baldwin-lab` command. Heavy imports wait inside each command, so `--help` is instant."""

import io
import os
import re
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from baldwin_lab.batch.execution.interrupts import interruptible
from baldwin_lab.batch.execution.startup import collect_less_garbage
from baldwin_lab.errors import InputError, quote
from baldwin_lab.model.parameters.presets import DEFAULT_PRESET, PRESETS
from baldwin_lab.typed_numbers import read_number

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _whole(most: int) -> Callable[[str | int], int]:
    """Reads an option such as 1000 or 1e3, and names the ambiguity of 1.000."""

    def read(text: str | int) -> int:
        try:
            number = int(read_number(str(text), whole=True))
        except InputError as error:
            raise typer.BadParameter(str(error)) from None
        if not 1 <= number <= most:
            raise typer.BadParameter(f"give a whole number from 1 to {most:,}.")
        return number

    return read


Load = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE.py",
        help="Run this Python file and offer its classes and statistics by name. Repeatable.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        parser=_whole(10_000), metavar="J", help="Processes to run in.  [default: all cores]"
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run on a Dask cluster, such as tcp://127.0.0.1:8786."),
]


@app.callback(invoke_without_command=True)
def lab(context: typer.Context) -> None:
    """Study and teach how learning guides evolution. With no command, open the dashboard."""
    if context.invoked_subcommand is None:
        serve()
    elif context.invoked_subcommand != "serve":  # a server handles Ctrl-C itself
        context.with_resource(interruptible())


@app.command()
def serve(
    host: Annotated[
        str | None,
        typer.Option(
            help="Address to listen on: 127.0.0.1, or all with --classroom and no --public-url."
        ),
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
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Where a proxy shows this server, such as https://example.edu/lab."
        ),
    ] = None,
) -> None:
    """Open the dashboard: watch agents, run small sweeps, take the lessons."""
    from baldwin_lab.server.hosting.launch import launch

    launch(host, port, browser, board if classroom else None, lesson or [], load or [], public_url)


@app.command()
def run(
    preset: Annotated[
        str, typer.Option(metavar="NAME", help=f"Settings to start from: {', '.join(PRESETS)}.")
    ] = DEFAULT_PRESET,
    assignments: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help="Change a parameter; `baldwin-lab parameters` lists them. Repeatable.",
        ),
    ] = None,
    runs: Annotated[
        int, typer.Option(parser=_whole(1_000_000), metavar="N", help="Replicates.")
    ] = 1,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Fixes every run.  [default: drawn and shown]")
    ] = None,
    jobs: Annotated[
        int, typer.Option(parser=_whole(10_000), metavar="J", help="Processes to run in.")
    ] = 1,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write a row for each run and generation, to .csv or .parquet."
        ),
    ] = None,
    load: Load = None,
) -> None:
    """Run one setting, once or many times, and sum it up.

    \b
    Example:
      baldwin-lab run --preset le2018 --set learner=mixed --runs 100 --out mixed.csv
    """
    collect_less_garbage()
    from baldwin_lab.batch import replicates
    from baldwin_lab.batch.execution.progress import progress_bar
    from baldwin_lab.batch.storage.outputs import is_standard_output, output
    from baldwin_lab.model import plugins, seeds
    from baldwin_lab.model.parameters.resolve import remarks, resolve

    given = _assigned(assignments or [])
    settings = {"preset": preset} | given
    p = resolve(settings, plugins.load(load or []))
    number = seeds.draw_seed() if seed is None else seeds.check_seed(seed)
    say = partial(typer.echo, err=out is not None and is_standard_output(out))
    with output(out, replicates.SUFFIXES, load or []) if out else nullcontext() as file:
        heading = [preset, *(f"{name}={value}" for name, value in given.items())]
        say(f"{', '.join(heading)}: {_count(runs, 'run')}, seed {number}")
        _warn(remarks(settings, p))
        as_parquet = out is not None and out.suffix.lower() == ".parquet"
        with progress_bar(runs) as bar:
            summary = replicates.replicate(p, runs, number, jobs, bar, file, as_parquet)
        say("\n".join(["", *replicates.describe(summary, p)]))
    if out is not None:
        say(f"Wrote {out}")


@app.command()
def sweep(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.toml", help="A sweep file, or a sweep's manifest.json.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A new folder for the results, or one to resume."),
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check the file and show the sweep's size.")
    ] = False,
    load: Load = None,
) -> None:
    """Run every setting of a sweep file, into tables, figures and a report.

    If it is interrupted, the same command resumes it.

    \b
    A sweep file:
      preset = "le2018"
      runs = 30
      seed = 1
      [set]
      population_size = 500
      [vary]
      learner = ["individual", "mixed", "strategic"]
      change_interval = {from = 5, to = 20, step = 5}
    """
    collect_less_garbage()
    from baldwin_lab.batch.design import reading, sizes
    from baldwin_lab.model import plugins

    design = reading.read_design(file, plugins.load(load or []), out)
    _warn(design.remarks)
    if dry_run:
        typer.echo("\n".join(sizes.describe(design)))
        return
    if out is None:
        raise InputError("Give --out DIR for the results, or --dry-run.")

    from baldwin_lab.batch.execution.progress import progress_bar
    from baldwin_lab.batch.sweep import run_sweep

    with _resumable(), progress_bar(design.total_runs) as bar:
        results = run_sweep(design, out, jobs, scheduler, bar)
    _warn(note for note in results.notes if note not in design.remarks)
    size = f"{_count(len(design.settings), 'setting')}, {_count(design.runs, 'run')} each"
    typer.echo(f"{size}, seed {results.seed}. Open {out / 'report.html'}")


@app.command()
def reproduce(
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or one to resume.")],
    papers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PAPER]...", help="hinton-nowlan, le2018 or curran2007.  [default: all]"
        ),
    ] = None,
    readings: Annotated[
        bool,
        typer.Option(
            "--readings", help="Also test other readings of the papers. Takes three times as long."
        ),
    ] = False,
    runs: Annotated[
        int | None,
        typer.Option(
            parser=_whole(1_000_000),
            metavar="N",
            help="Runs of each setting.  [default: 1000, 200 and 50, by paper]",
        ),
    ] = None,
    seed: Annotated[str, typer.Option(metavar="S", help="Fixes every run.")] = "1",
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Redraw the papers' figures, and give a verdict on each of their claims."""
    collect_less_garbage()
    from baldwin_lab.batch.papers import reproduction

    with _resumable():
        findings = reproduction.reproduce(papers or [], out, readings, runs, seed, jobs, scheduler)
    typer.echo("\n".join(reproduction.describe(findings)))
    typer.echo(f"\nOpen {out / 'report.html'}")


@app.command()
def worksheet(
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write and print.")],
    lesson: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE.toml", help="Use this lesson, not the shipped ones. Repeatable."
        ),
    ] = None,
    runs: Annotated[
        int,
        typer.Option(parser=_whole(10_000), metavar="N", help="Runs of each step, for the key."),
    ] = 50,
    seed: Annotated[str, typer.Option(metavar="S", help="Fixes every run.")] = "1",
    load: Load = None,
) -> None:
    """Write the lessons' worksheet, with an answer key from real runs."""
    from baldwin_lab.batch.storage.outputs import is_standard_output, output
    from baldwin_lab.model import plugins, seeds
    from baldwin_lab.server.lessons import reading
    from baldwin_lab.server.lessons.worksheet import worksheet_page

    own = plugins.load(load or [])
    with output(out, (".html", ".htm"), [*(lesson or []), *(load or [])]) as page:
        lessons = [reading.read_lesson(file, own) for file in lesson or reading.SHIPPED]
        page.write(worksheet_page(lessons, runs, seeds.check_seed(seed), own).encode())
    typer.echo(f"Wrote {out}", err=is_standard_output(out))


@app.command()
def parameters(load: Load = None) -> None:
    """List the model's parameters, with their defaults and allowed values."""
    from baldwin_lab.model import plugins

    own = plugins.load(load or [])
    for name, declaration in own.declarations.items():
        needs = "; and ".join(need.what for need in declaration.needs)
        allowed = ", ".join([declaration.allowed, *own.classes(name)])
        text = f"{declaration.help} Takes {allowed}.".strip()
        typer.echo(f"{name}={declaration.default}")
        typer.echo(_indented(f"{text} Needs {needs}." if needs else text))


@app.command()
def presets() -> None:
    """List the published settings, and how each differs from the defaults."""
    for name, preset in PRESETS.items():
        changes = " ".join(f"{key}={value}" for key, value in preset.settings.items())
        typer.echo(f"{name}: {preset.title} ({preset.source})")
        typer.echo(_indented(changes or "the defaults"))


def _assigned(assignments: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, such as trials=10, not {quote(assignment)}.")
        if name == "preset":
            raise InputError("Choose a preset with --preset.")
        if given.setdefault(name, value) != value:
            raise InputError(f"--set gives {name} twice. To compare values, use a sweep.")
    return given


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        typer.echo("Stopped. Finished runs are kept, and the same command resumes.", err=True)
        raise typer.Exit(130) from None


def _warn(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        typer.echo(f"Warning: {sentence}", err=True)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _indented(text: str) -> str:
    return textwrap.fill(text, 80, initial_indent="    ", subsequent_indent="    ")


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows a pipe has no letter such as Ł
            stream.reconfigure(errors="backslashreplace")
    try:
        app([_with_home(word) for word in sys.argv[1:]], prog_name="baldwin-lab")
    except InputError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except MemoryError as error:
        where = "".join(
            f" {note}" for note in getattr(error, "__notes__", [])[:1] if "\n" not in note
        )
        advice = "Use a smaller population_size, fewer generations or fewer jobs."
        typer.echo(f"Error: There is not enough memory.{where} {advice}", err=True)
        sys.exit(2)


def _with_home(word: str) -> str:
    """Windows' shells leave ~ as it is, and the others do so in --out=~/results."""
    option, value = word.split("=", 1) if re.match(r"--\w+=", word) else ("", word)
    value = os.path.expanduser(value)  # noqa: PTH111 (Path would alter words that are no paths)
    return f"{option}={value}" if option else value
