"""`baldwin-lab reproduce`: the papers' sweeps, their figures, and the report on their claims."""

import json
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from baldwin_lab.batch import design
from baldwin_lab.batch.analysis.report import page
from baldwin_lab.batch.execution.progress import progress_bar
from baldwin_lab.batch.papers import curran2007, hinton_nowlan, le2018
from baldwin_lab.batch.papers.claims import Finding
from baldwin_lab.batch.papers.figures import FIGURES
from baldwin_lab.batch.papers.paper import Paper, Reading
from baldwin_lab.batch.papers.runs import Runs
from baldwin_lab.batch.plots import style
from baldwin_lab.batch.storage import files, manifest
from baldwin_lab.batch.sweep import run_sweep
from baldwin_lab.errors import InputError, quote, suggest

PAPERS = {module.PAPER.name: module.PAPER for module in (hinton_nowlan, le2018, curran2007)}
MAIN = Reading("main", "Main reading")
MARKER = "reproduction.json"
FORMAT = 1


@dataclass(frozen=True)
class Study:
    """A paper under one reading, judged."""

    paper: Paper
    reading: Reading
    folder: str
    record: manifest.Manifest
    findings: list[Finding]


def reproduce(
    names: list[str],
    out: Path,
    readings: bool = False,
    runs: int | None = None,
    seed: int | str = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> list[Study]:
    """Run or resume the sweeps of these papers, or of all. Then report on all that `out` holds."""
    for name in names:
        if name not in PAPERS:
            raise InputError(f"There is no paper {quote(name)}. {suggest(name, PAPERS)}")
    given = {"seed": seed} | ({"runs": runs} if runs else {})
    sweeps = {
        _folder(paper, reading): design.check(_sweep(paper, reading) | given)
        for paper in map(PAPERS.__getitem__, names or PAPERS)
        for reading in [MAIN, *(paper.readings if readings else [])]
        if reading.settings or reading is MAIN
    }
    with files.claim(out, MARKER):
        _mark(out / MARKER)
        for folder, sweep in sweeps.items():
            with progress_bar(sweep.total_runs, folder) as bar:
                run_sweep(sweep, out / folder, jobs, scheduler, bar)
        studies = [study for paper in PAPERS.values() for study in _studies(out, paper, readings)]
        files.remove_drafts(out, out / "figures")
        _write_report(out, studies)
    return studies


def describe(studies: list[Study]) -> list[str]:
    lines = []
    for main, *others in _by_paper(studies).values():
        lines += ["", main.paper.title]
        for place, finding in enumerate(main.findings):
            lines.append(f"  {finding.verdict:14} {finding.claim.text}")
            lines += [
                f"  {'':14}   {other.reading.title}: {other.findings[place].verdict}"
                for other in others
                if other.findings[place].verdict != finding.verdict
            ]
    return lines


def _sweep(paper: Paper, reading: Reading) -> dict[str, object]:
    if reading is MAIN:
        return dict(paper.sweep)
    settings = paper.sweep.get("set", {}) | reading.settings
    return paper.sweep | {"title": f"{paper.title}: {reading.title}", "set": settings}


def _folder(paper: Paper, reading: Reading) -> str:
    return f"readings/{paper.name}-{reading.name}" if reading.settings else paper.name


def _mark(path: Path) -> None:
    if path.exists():
        manifest.read_versioned(path, FORMAT)
    else:
        files.write(path, json.dumps({"format": FORMAT}) + "\n")


def _studies(out: Path, paper: Paper, readings: bool) -> list[Study]:
    """The paper under each reading whose sweep is finished, now or by an earlier command."""
    finished = {}
    for reading in [MAIN, *paper.readings]:
        path = out / _folder(paper, reading) / manifest.NAME
        if path.exists() and (record := manifest.read(path)).complete:
            finished[reading.name] = (reading, record)
    if MAIN.name not in finished:
        return []
    if not readings and not any(reading.settings for reading, _ in finished.values()):
        finished = {MAIN.name: finished[MAIN.name]}
    studies = []
    for reading, record in finished.values():
        folder = _folder(paper, reading)
        table = pd.read_parquet(out / folder / "runs.parquet")
        runs = Runs(table.assign(**{old: table[new] for old, new in reading.statistics.items()}))
        findings = [claim.judge(runs) for claim in paper.claims]
        studies.append(Study(paper, reading, folder, record, findings))
    return studies


def _by_paper(studies: list[Study]) -> dict[str, list[Study]]:
    names = dict.fromkeys(study.paper.name for study in studies)
    return {name: [study for study in studies if study.paper.name == name] for name in names}


def _write_report(out: Path, studies: list[Study]) -> None:
    papers = _by_paper(studies)
    figures = {name: _write_figures(out, name) for name in papers}
    rows = [
        {"paper": study.paper.name, "reading": study.reading.name, "claim": finding.claim.text}
        | {"verdict": finding.verdict, "measure": finding.claim.measure, "case": case.name}
        | {"runs": len(case.values), "claimed": case.claimed}
        | dict(zip(["effect", "low", "high"], case.effect, strict=True))
        | {"case_verdict": verdict}
        for study in studies
        for finding in study.findings
        for case, verdict in zip(finding.cases, finding.verdicts, strict=True)
    ]
    files.write(out / "claims.csv", pd.DataFrame(rows).to_csv(index=False, lineterminator="\n"))
    title = "Do the papers' claims hold?"
    files.write(
        out / "report.html", page("claims.html", title=title, papers=papers, figures=figures)
    )


def _write_figures(out: Path, paper: str) -> dict[str, bytes]:
    runs = Runs(pd.read_parquet(out / paper / "runs.parquet"))
    pictures = {}
    for name, draw in FIGURES[paper].items():
        with style.style():
            figure, table = draw(runs)
            pictures[name], pdf = style.render(figure), style.render(figure, "pdf")
        data = table.to_csv(index=False, lineterminator="\n").encode()
        for suffix, contents in {"png": pictures[name], "pdf": pdf, "csv": data}.items():
            files.write(out / "figures" / f"{name}.{suffix}", contents)
    return pictures
