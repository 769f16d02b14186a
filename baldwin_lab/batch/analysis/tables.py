"""The table of results: a row for each run and generation."""

from collections.abc import Iterable

from pandas import DataFrame

# The others are floats. Whole numbers stay whole, even where the column can be empty.
_TYPES = dict.fromkeys(["run", "seed", "generation"], "int64")
_TYPES |= {"current_k": "Int64", "changed": "bool"}


def statistics(columns: Iterable[str]) -> list[str]:
    """The columns of a table of runs that can be summed up."""
    return [name for name in columns if name not in ("run", "seed", "generation", "changed")]


def tidy(table: DataFrame) -> DataFrame:
    """`run`, `seed` and then the model's columns, each in its usual type."""
    names = dict.fromkeys(["run", "seed", *table])
    return table[list(names)].astype({name: _TYPES.get(name, "float64") for name in names})


def to_csv(table: DataFrame, header: bool = True) -> str:
    """The text that `baldwin-lab run --out` writes. Numbers keep all their digits."""
    return tidy(table).to_csv(index=False, header=header, lineterminator="\n")
