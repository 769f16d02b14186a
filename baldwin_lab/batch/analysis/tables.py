"""The tables that runs give: a row for each generation, and a row for each life."""

from pandas import DataFrame

from baldwin_lab.model.parameters.schema import Parameters

# The others are floats. Whole numbers stay whole, even where the column can be empty.
_TYPES = dict.fromkeys(["run", "seed", "generation"], "int64")
_TYPES |= {"current_k": "Int64", "changed": "bool"}
_AGENT_TYPES = dict.fromkeys(["run", "seed", "generation", "agent", "trials_spent"], "int64")
_AGENT_TYPES |= dict.fromkeys(["genotype", "phenotype", "learning_mode", "learner_name"], "str")
_AGENT_TYPES |= {"potential": "bool", "fitness": "float64"}


def tidy(table: DataFrame) -> DataFrame:
    """`run`, `seed` and then the model's columns, each in its usual type."""
    names = dict.fromkeys(["run", "seed", *table])
    return table[list(names)].astype({name: _TYPES.get(name, "float64") for name in names})


def tidy_agents(table: DataFrame, p: Parameters) -> DataFrame:
    """The table of lives. Its other columns point at other lives, or are empty."""
    types = _AGENT_TYPES | dict.fromkeys(p.genes, "float64")
    return table.astype({name: types.get(name, "Int64") for name in table.columns})


def to_csv(table: DataFrame, header: bool = True) -> str:
    """The text that `baldwin-lab run --out` writes. Numbers keep all their digits."""
    return tidy(table).to_csv(index=False, header=header, lineterminator="\n")
