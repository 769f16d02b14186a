"""Reading folders from before 0.4.0, which added some parameters and the column share_of_rivals.

If the user's code declared one of those names, the user renames NAME to my_NAME in their code.
The folder is then read with that name too.
"""

import re
from collections.abc import Collection, Iterable

import numpy as np
import pyarrow as pa

from baldwin_lab.model.parameters.schema import Parameters

NEW_PARAMETERS = ("trial_cost", "change_probability", "reproduction")
NEW_NAMES = (*NEW_PARAMETERS, "share_of_rivals")


def taken_names(own_code: Iterable[str], settings: list[Collection[str]]) -> set[str]:
    """Those of the new names that were the user's. `settings` has each one's parameter names."""
    if all(name in parameters for name in NEW_PARAMETERS for parameters in settings):
        return set()  # the folder knows them as built in
    return set(own_code).union(*settings).intersection(NEW_NAMES)


def renamed_text(manifest: str, taken: Iterable[str]) -> str:
    """With my_NAME for each of these names. A figure's file keeps its name."""
    for name in taken:
        manifest = re.sub(rf"(?<![\w/]){name}\b", f"my_{name}", manifest)
    return manifest


def renamed_columns(columns: Collection[str], own_names: Iterable[str]) -> list[str]:
    """The names of a stored table's columns, given those that the manifest has for the user's."""
    lacking = set(own_names).difference(columns)
    return [
        f"my_{name}" if name in NEW_NAMES and f"my_{name}" in lacking else name for name in columns
    ]


def with_share_of_rivals(runs: pa.Table, p: Parameters) -> pa.Table:
    """Older runs lack this column, but have each rival's share."""
    shares = sum(runs[f"share_{name}"].to_numpy() for name in p.learner_names[1:])
    together = np.round(shares * p.population_size) / p.population_size
    others = [name for name in runs.column_names if name != "share_of_rivals"]
    return runs.select(others).append_column("share_of_rivals", pa.array(together))
