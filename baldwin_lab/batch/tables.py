"""The tables that runs give: a row for each generation, and a row for each life."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
from pandas import DataFrame

from baldwin_lab.model.agent_table import agent_columns
from baldwin_lab.model.parameters.names import check_distinct
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.model.population import Generation

PARQUET_OPTIONS = {"compression": "zstd", "write_page_checksum": True}
# The columns and rows that tables of results have beside the user's own.
_LABELS = ("setting", "treatment", "point", "run", "agent")
_ABOUT_THE_TARGET = ("first_hit", "recovery_time", "collapsed")
OUTCOME_COLUMNS = (
    *_LABELS,
    *_ABOUT_THE_TARGET,
    *("seed", "last_generation", "recovered", "final_from"),
)
_WHOLE = ["run", "seed", "generation", "current_k"]
_TYPES = dict.fromkeys(_WHOLE, pa.int64()) | {"changed": pa.bool_()}  # the others are floats
_TEXT = ["genotype", "phenotype", "learning_mode", "learner_name"]
_AGENT_TYPES = dict.fromkeys(_TEXT, pa.large_string()) | {"potential": pa.bool_()}


def check_own_names(p: Parameters) -> None:
    """Refuse a parameter, gene or statistic of the user's that the tables would overwrite."""
    if p.own_code:
        check_distinct(p, taken=(*_LABELS, *_ABOUT_THE_TARGET))


def runs_table(rows: list[dict[str, Any]], p: Parameters) -> pa.Table:
    names = ["run", "seed", *p.columns]
    columns = {name: [row[name] for row in rows] for name in names}
    return _table(columns, {name: _TYPES.get(name, pa.float64()) for name in names})


def agents_table(generation: Generation) -> pa.Table:
    size = len(generation.lives)
    columns = {"generation": np.full(size, generation.number), "agent": np.arange(1, size + 1)}
    columns |= agent_columns(generation)
    for name in _TEXT:  # PyArrow 18 cannot make large strings from NumPy's own
        columns[name] = columns[name].astype(object)
    types = _AGENT_TYPES | dict.fromkeys(["fitness", *generation.genes], pa.float64())
    return _table(columns, {name: types.get(name, pa.int64()) for name in columns})


def with_run(table: pa.Table, run: int, seed: int) -> pa.Table:
    """The table, with the columns `run` and `seed` in front."""
    table = table.add_column(0, "seed", pa.repeat(seed, len(table)))
    return table.add_column(0, "run", pa.repeat(run, len(table)))


def _table(columns: dict[str, Any], types: dict[str, pa.DataType]) -> pa.Table:
    """None and NaN both become empty."""
    arrays = {name: pa.array(columns[name], kind, from_pandas=True) for name, kind in types.items()}
    return pa.table(arrays)


def to_csv(table: DataFrame, header: bool = True) -> str:
    """A table of generations, as `baldwin-lab run --out` writes it."""
    names = list(dict.fromkeys(["run", "seed", *table]))
    types = dict.fromkeys(_WHOLE, "Int64") | {"changed": "bool"}
    typed = table[names].astype({name: types.get(str(name), "float64") for name in names})
    return csv_text(typed, header)


def csv_text(table: DataFrame, header: bool = True) -> str:
    """Any table as CSV that R, pandas and spreadsheets read alike. Numbers keep all digits."""
    cells = table.copy(deep=False)
    for name in table.select_dtypes(exclude="number"):
        cells[name] = table[name].map(csv_cell, na_action="ignore")
    if "founders" in cells:  # without brackets, the genotype 0101 would be read as 101
        cells["founders"] = cells["founders"].map(lambda text: text and f"[{text}]")
    return cells.to_csv(index=False, header=header, lineterminator="\n")


def csv_cell(value: Any) -> Any:
    """R takes True for text, and its readr takes the list 1,3 for the number 13."""
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, str) and re.fullmatch(r"[\d.]+(,[\d.]+)+", value):
        return value.replace(",", ", ")
    return value
