"""report.html: one page that holds its own figures."""

import base64
from typing import Any

import jinja2
import numpy as np
import tomli_w
from pandas import DataFrame

from baldwin_lab.batch.analysis import comparison
from baldwin_lab.batch.analysis.intervals import Estimate, describe_mean, estimate
from baldwin_lab.batch.analysis.labels import apart_from
from baldwin_lab.batch.analysis.outcomes import COLLAPSE_RULE
from baldwin_lab.batch.analysis.replays import WATCH_ADDRESS, replays
from baldwin_lab.batch.analysis.results import Results
from baldwin_lab.batch.analysis.sensitivity import WHY_NO_INDICES
from baldwin_lab.batch.analysis.summary import (
    Summary,
    about_never,
    final_in_words,
    measure_in_words,
    measured_title,
)
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.plots.choice import Drawing, Plot

MOST_ROWS = 500
MOST_NAMED = 5


def page(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("baldwin_lab.batch"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["embedded"] = _embedded
    return environment.get_template(template).render(**values)


def notes(design: Design, summaries: list[Summary], sensitivity: DataFrame | None) -> list[str]:
    """What a reader must know before trusting a mean."""
    found = list(design.remarks)
    groups = comparison.identical_settings(summaries)
    for group in groups[:MOST_NAMED]:
        names = [design.name(design.settings[number]) for number in group[:MOST_NAMED]]
        more = f"; and {len(group) - MOST_NAMED} more" if group[MOST_NAMED:] else ""
        found.append(
            f"These settings gave identical runs, so what sets them apart never acted: "
            f"{'; '.join(names)}{more}."
        )
    if groups[MOST_NAMED:]:
        found.append(f"{len(groups) - MOST_NAMED} more groups of settings gave identical runs.")
    if stopped := sum(map(Summary.stopped_early, summaries, design.parameters)):
        found.append(
            f"{stopped:,} of {design.total_runs:,} runs stopped early. Each run's mean, final and "
            "last count up to its own end, and a curve shows only the runs that were still going."
        )
    if design.measure == "last" and "measure" not in design.contents:
        found.append(
            "The runs end in different generations, so the figures and the report compare each "
            "run's last generation. The key `measure` chooses another measure."
        )
    if left_out := sum(int((summary.ends < design.burn_in).sum()) for summary in summaries):
        found.append(
            f"{left_out:,} runs stopped before burn_in. Means and finals leave those out, and "
            "so describe only the runs that lasted."
        )
    if split := sum(summary.is_split for summary in summaries):
        found.append(
            f"Outcomes split in {split:,} of the settings. Some runs collapsed and others did "
            f"not, so a mean there may describe no run. {COLLAPSE_RULE}"
        )
    found += filter(None, (about_never(*level, summaries) for level in design.reach.items()))
    if sensitivity is not None and sensitivity["total"].isna().any():
        empty = sensitivity.loc[sensitivity["total"].isna(), "statistic"].unique()
        found.append(f"Sobol' indices of {', '.join(empty)} are left empty. {WHY_NO_INDICES}")
    return found


def sweep_report(
    design: Design, results: Results, summaries: list[Summary], figures: dict[Plot, Drawing]
) -> str:
    measure = design.measure
    headings = {name: measured_title(design, summaries, name) for name in design.plot}
    shown = list(zip(design.settings, summaries, strict=True))[:MOST_ROWS]
    pairs = comparison.baselines(design)
    differences = [
        {"Setting": design.name(design.settings[number])}
        | {
            heading: _cell(summaries[number].minus(summaries[first], name, measure))
            for name, heading in headings.items()
        }
        for number, first in list(pairs.items())[:MOST_ROWS]
    ]
    return page(
        "sweep.html",
        title=design.title,
        design=design,
        manifest=results.record,
        notes=results.notes,
        figures=figures,
        final=final_in_words(summaries, design.burn_in),
        measured=measure_in_words(design, summaries, measure),
        summary=[
            {"Setting": design.name(s)}
            | {heading: _value(summary, name, measure) for name, heading in headings.items()}
            for s, summary in shown
        ],
        reach=[
            {"Setting": design.name(s)}
            | {
                f"{name}: {level}": _value(summary, name, measure)
                for name, level in design.reach.items()
            }
            for s, summary in shown
        ],
        waits=[
            {"Setting": design.name(s)} | _about_the_target(summary)
            for s, summary in shown
            if summary.collapsed is not None
        ],
        collapse_rule=COLLAPSE_RULE,
        differences=differences,
        compared=len(pairs),
        baseline=comparison.baseline_in_words(design),
        sensitivity=[] if results.sensitivity is None else _indices(results.sensitivity),
        replays=[
            (design.name(s), replays(s, summary.seeds, summary.of("mean_fitness", measure)))
            for s, summary in shown
        ],
        watch=WATCH_ADDRESS,
        toml=tomli_w.dumps(results.record.sweep),
        shared=_shared(design),
    )


def _value(summary: Summary, name: str, measure: str) -> str:
    return str(summary.waits[name]) if name in summary.waits else _cell(summary.of(name, measure))


def _cell(values: Any) -> str:
    return "" if np.isnan(values).all() else describe_mean(values)


def _about_the_target(summary: Summary) -> dict[str, str]:
    assert summary.collapsed is not None
    return {
        "Generation of the first hit": str(summary.waits.get("first_hit", "")),
        "Generations to recover": str(summary.waits.get("recovery_time", "no change")),
        "Collapsed": str(estimate(summary.collapsed)),
    }


def _indices(table: DataFrame) -> list[dict[str, str]]:
    def index(row: Any, name: str) -> str:
        found = Estimate(row[name], row[f"{name}_low"], row[f"{name}_high"])
        return "" if np.isnan(found.value) else str(found)

    labels = table.columns[: list(table.columns).index("statistic")]
    rows = []
    for row in table.head(MOST_ROWS).to_dict("records"):
        cells = {"Of": f"{row['statistic']}, {row['measure']}", "Source": row["source"]}
        cells |= {"First order": index(row, "first_order"), "Total": index(row, "total")}
        rows.append({apart_from(cells, name): str(row[name]) for name in labels} | cells)
    return rows


def _shared(design: Design) -> dict[str, Any]:
    """The parameters that have one value, and that act in some setting."""
    first, plain = design.parameters[0], [p.plain() for p in design.parameters]
    return {
        name: value
        for name, value in plain[0].items()
        if value != ""
        and all(others.get(name) == value for others in plain)
        and any(map(first.declarations[name].applies, design.parameters))
    }


def _embedded(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
