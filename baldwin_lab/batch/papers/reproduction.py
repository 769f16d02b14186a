"""`baldwin-lab reproduce`: the papers' sweeps, their figures, and the report on their claims."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from baldwin_lab.batch import design
from baldwin_lab.batch.analysis.outcomes import COLLAPSE_RULE
from baldwin_lab.batch.analysis.results import read_runs
from baldwin_lab.batch.execution.progress import progress_bar
from baldwin_lab.batch.papers import curran2007, hinton_nowlan, le2018
from baldwin_lab.batch.papers.claims import Finding, Paper, Reading
from baldwin_lab.batch.papers.figures import FIGURES
from baldwin_lab.batch.papers.runs import Runs
from baldwin_lab.batch.plots import figures, style
from baldwin_lab.batch.plots.choice import Drawing
from baldwin_lab.batch.report import page
from baldwin_lab.batch.storage import files, integrity, manifest
from baldwin_lab.batch.sweep import run_sweep
from baldwin_lab.batch.tables import csv_text
from baldwin_lab.errors import InputError, quote, suggest

PAPERS = {module.PAPER.name: module.PAPER for module in (hinton_nowlan, le2018, curran2007)}
MAIN = Reading("main", "Main reading")
MARKER = "reproduction.json"
FORMAT = 1


@dataclass(frozen=True)
class Study:
    """The verdicts on one paper's claims, under one reading of it."""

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
        for paper in PAPERS.values():  # find damaged data before the work, and not after it
            for reading in [MAIN, *paper.readings]:
                if _folder(paper, reading) not in sweeps:
                    _finished(out, paper, reading)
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
    verdicts = [one.verdict for study in studies if study.reading is MAIN for one in study.findings]
    counts = ", ".join(f"{verdict}: {verdicts.count(verdict)}" for verdict in sorted(set(verdicts)))
    return [*lines, "", f"{len(verdicts)} claims ({counts})"]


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


def _finished(out: Path, paper: Paper, reading: Reading) -> tuple[manifest.Manifest, Runs] | None:
    """The manifest and the runs of a reading's sweep, if `out` holds it and it is finished."""
    folder = out / _folder(paper, reading)
    if not (folder / manifest.NAME).exists() and not (folder / "runs.parquet").exists():
        return None
    try:
        record = manifest.read(folder / manifest.NAME)
        if not record.complete:
            return None
        if difference := record.differs_from(design.check(_sweep(paper, reading))):
            raise InputError(f"{folder} holds a different sweep: {difference}.")
        return record, Runs(read_runs(folder))
    except InputError as error:
        command = f"reproduce {paper.name}" + (" --readings" if reading.settings else "")
        raise InputError(
            f"The report covers every paper in {out}, and the data of {paper.title} cannot be "
            f"used. {error}\nWith {folder} moved away, the report leaves that data out, and "
            f"`baldwin-lab {command}` computes it again."
        ) from error


def _studies(out: Path, paper: Paper, readings: bool) -> list[Study]:
    """The paper under each reading whose sweep is finished, now or by an earlier command."""
    studies = []
    for reading in [MAIN, *paper.readings]:
        if finished := _finished(out, paper, reading):
            record, runs = finished
            findings = [claim.judge(runs.replacing(reading.statistics)) for claim in paper.claims]
            studies.append(Study(paper, reading, _folder(paper, reading), record, findings))
        elif reading is MAIN:
            return []
    # A reading that only swaps a statistic has no sweep of its own to show that it was asked for.
    return studies if readings or any(study.reading.settings for study in studies) else studies[:1]


def _by_paper(studies: list[Study]) -> dict[str, list[Study]]:
    names = dict.fromkeys(study.paper.name for study in studies)
    return {name: [study for study in studies if study.paper.name == name] for name in names}


def _write_report(out: Path, studies: list[Study]) -> None:
    papers = _by_paper(studies)
    drawn = {name: _draw_figures(out, name) for name in papers}
    contents = {
        f"figures/{name}.{suffix}": data
        for drawings in drawn.values()
        for name, drawing in drawings.items()
        for suffix, data in drawing.files.items()
    }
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
    contents["claims.csv"] = csv_text(pd.DataFrame(rows)).encode()
    title, rule = "Do the papers' claims hold?", COLLAPSE_RULE
    report = page("claims.html", title=title, papers=papers, figures=drawn, collapse_rule=rule)
    contents["report.html"] = report.encode()
    _replace_results(out, contents)


def _replace_results(out: Path, contents: dict[str, bytes]) -> None:
    """The marker has each file's last two checksums, by which a user's edit is noticed."""
    checksums = manifest.read_versioned(out / MARKER, FORMAT).get("checksums", {})
    for name, data in contents.items():
        checksums[name] = [*checksums.get(name, [])[-1:], hashlib.sha256(data).hexdigest()]
    integrity.keep_changed(out, list(contents), checksums)
    files.write(out / MARKER, json.dumps({"format": FORMAT, "checksums": checksums}) + "\n")
    for name, data in contents.items():
        files.write(out / name, data)


def _draw_figures(out: Path, paper: str) -> dict[str, Drawing]:
    runs = Runs(read_runs(out / paper))
    with style.style():
        return {name: figures.finished(*draw(runs)) for name, draw in FIGURES[paper].items()}
