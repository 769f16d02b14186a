"""The table of results: a row for each run and generation."""

from pandas import DataFrame

from baldwin_lab.model.columns import COLUMNS

# Whole numbers stay whole, even where the column can be empty.
_NOT_FLOAT = {"generation": "int64", "current_k": "Int64", "changed": "bool"}
TYPES = {"run": "int64", "seed": "int64"} | dict.fromkeys(COLUMNS, "float64") | _NOT_FLOAT


def tidy(table: DataFrame) -> DataFrame:
    """Just `run`, `seed` and the statistics, in their usual order and types."""
    return table[list(TYPES)].astype(TYPES)


def to_csv(table: DataFrame, header: bool = True) -> str:
    """The text that `baldwin-lab run --out` writes. Numbers keep all their digits."""
    return tidy(table).to_csv(index=False, header=header, lineterminator="\n")
