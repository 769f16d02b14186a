"""report.html: one page that holds its own figures."""

import base64
from typing import Any

import jinja2
import tomli_w
from pandas import DataFrame

from baldwin_lab.batch.analysis.intervals import Estimate
from baldwin_lab.batch.analysis.summary import COLLAPSE_RULE
from baldwin_lab.batch.design import Design, describe
from baldwin_lab.batch.plots.choice import Plot, series_axis
from baldwin_lab.batch.storage.manifest import Manifest
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.declarations import DECLARATIONS

MOST_ROWS = 500


def page(template: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("baldwin_lab.batch"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["embedded"] = _embedded
    return environment.get_template(template).render(collapse_rule=COLLAPSE_RULE, **values)


def sweep_report(
    design: Design,
    manifest: Manifest,
    tables: dict[str, DataFrame],
    figures: dict[Plot, bytes],
    split: int,
) -> str:
    axis = series_axis(design)
    parameters = [stored.parameters for stored in manifest.settings]
    return page(
        "sweep.html",
        title=design.title,
        manifest=manifest,
        figures=figures,
        split=split,
        summary=readable(design, tables["summary"]),
        differences=readable(design, tables["differences"]),
        baseline=describe({axis: design.axes[axis][0]}) if axis else "",
        most_rows=MOST_ROWS,
        toml=tomli_w.dumps(manifest.sweep),
        shared={
            name: value
            for name, value in parameters[0].items()
            if all(others[name] == value for others in parameters)
            and any(map(DECLARATIONS[name].applies, design.parameters))
        },
    )


def readable(design: Design, table: DataFrame) -> list[dict[str, str]]:
    """A summary, or differences, with a row for each setting and its plotted statistics."""
    columns = {
        f"{COLUMNS[statistic]}, {words}": (statistic, measure)
        for statistic in design.plot
        for measure, words in (("mean", "all generations"), ("final", "last generation"))
    }
    if (table["statistic"] == "collapsed").any():
        columns["Collapsed"] = ("collapsed", "final")
    found = {(row["setting"], row["statistic"]): row for row in table.to_dict("records")}
    rows = []
    for number in table["setting"].unique():
        cells = {"Setting": design.name(design.settings[number])}
        for heading, (statistic, measure) in columns.items():
            row = found.get((number, statistic))
            ends = (measure, f"{measure}_low", f"{measure}_high")
            cells[heading] = str(Estimate(*(row[end] for end in ends))) if row else ""
        rows.append(cells)
    return rows


def _embedded(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
