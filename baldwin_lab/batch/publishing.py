"""From a sweep's stored runs to its tables, figures and report."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from baldwin_lab.batch import report
from baldwin_lab.batch.analysis import comparison
from baldwin_lab.batch.analysis.results import Results
from baldwin_lab.batch.analysis.sensitivity import sensitivity_table
from baldwin_lab.batch.analysis.summary import Summary, summarise, with_measure
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.execution.workers import Workers
from baldwin_lab.batch.plots import choice
from baldwin_lab.batch.storage import files, integrity, manifest
from baldwin_lab.batch.storage.store import Store
from baldwin_lab.batch.tables import csv_text

TABLES = ("summary", "differences", "outcomes", "sensitivity")


def targets(folder: Path, design: Design) -> list[Path]:
    """The files that `publish` may write."""
    names = [manifest.NAME, "runs.parquet", "agents.parquet", "report.html"]
    names += [f"{name}.csv" for name in TABLES]
    names += sorted(_files_of(choice.plots(design)))
    return [folder / name for name in names]


def analyse(
    folder: Path, design: Design, record: manifest.Manifest, runs: Store
) -> tuple[Design, Results, list[Summary]]:
    """The design comes back with its measure settled."""
    followed = choice.followed(design)
    summaries = [
        summarise(runs.blocks(setting), setting.parameters, followed, design.burn_in, design.reach)
        for setting in design.settings
    ]
    design = with_measure(design, summaries)
    sensitivity = sensitivity_table(design, summaries) if design.is_sobol else None
    notes = report.notes(design, summaries, sensitivity)
    if record.software_has_changed():
        notes.append(manifest.OTHER_SOFTWARE)
    results = Results(
        folder=folder,
        seed=record.seed,
        measure=design.measure,
        summary=comparison.summary_table(design, summaries),
        differences=comparison.differences_table(design, summaries),
        outcomes=comparison.outcomes_table(design, summaries),
        sensitivity=sensitivity,
        notes=notes,
        record=record,
    )
    return design, results, summaries


def publish(
    folder: Path,
    design: Design,
    record: manifest.Manifest,
    stores: list[Store],
    plots: list[choice.Plot],
    workers: Workers,
) -> Results:
    """Write every result. None replaces an earlier one until all are written."""
    design, results, summaries = analyse(folder, design, record, stores[0])
    (folder / "figures").mkdir(exist_ok=True)
    written: dict[str, str] = {}  # the checksum of each new file
    with ExitStack() as drafts:

        def write(name: str, data: bytes) -> None:
            file = drafts.enter_context(files.replacing(folder / name))
            file.write(data)
            file.flush()
            written[name] = integrity.checksum(file)

        for store in stores:
            if store.merged_runs < design.runs:
                file = drafts.enter_context(files.replacing(store.merged))
                store.merge(file)
                written[store.merged.name] = integrity.checksum(file)
        for name in TABLES:
            if (table := getattr(results, name)) is not None:
                write(f"{name}.csv", csv_text(table).encode())
        drawn = dict(workers.each(partial(_draw, design, summaries), plots))
        drawings = {plot: drawn[plot] for plot in plots}  # in this order, whichever came first
        for plot, drawing in drawings.items():
            results.descriptions[plot.name] = drawing.description
            for suffix, data in drawing.files.items():
                write(plot.file(suffix), data)
        write("report.html", report.sweep_report(design, results, summaries, drawings).encode())

        # While the files are swapped, the sweep is not complete, and either checksum is right.
        for name, checksum in written.items():
            record.checksums[name] = [*record.checksums.get(name, []), checksum]
        outdated = _other_figures(folder, design, record, plots)
        integrity.keep_changed(folder, [*written, *outdated], record.checksums)
        for name in outdated:
            (folder / name).unlink(missing_ok=True)
            record.checksums.pop(name, None)
        files.write(folder / manifest.NAME, record.text())

    record.checksums = {name: sums[-1:] for name, sums in sorted(record.checksums.items())}
    record.complete = True
    files.write(folder / manifest.NAME, record.text())
    for store in stores:
        store.remove_merged_chunks()
    return results


def _other_figures(
    folder: Path, design: Design, record: manifest.Manifest, plots: list[choice.Plot]
) -> list[str]:
    """The files of an earlier `plot` list."""
    possible = {choice.Plot(kind, name) for kind in choice.KINDS for name in design.columns}
    ours = {*_files_of(possible), *record.checksums}  # formats 1 and 2 have no such checksums
    present = {f"figures/{path.name}" for path in (folder / "figures").iterdir()}
    return sorted((ours & present) - _files_of(plots))


def _files_of(plots: Iterable[choice.Plot]) -> set[str]:
    return {plot.file(suffix) for plot in plots for suffix in choice.SUFFIXES}


def _draw(design: Design, summaries: list[Summary], plot: choice.Plot) -> choice.Drawing:
    from baldwin_lab.batch.plots.figures import draw  # so that only those who draw load Matplotlib

    return draw(design, summaries, plot)
