"""The results of several runs of one setting, as the dot plot draws them."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from baldwin_lab.batch.analysis.intervals import estimate
from baldwin_lab.server.lessons.measures import number_or_none


def spread(label: str, values: Iterable[float | None]) -> dict[str, Any]:
    """Each run's value, and their mean with its 95% interval."""
    known = [value for value in values if value is not None]
    mean = estimate(np.array(known, float))
    ends = dict(zip(("mean", "low", "high"), map(number_or_none, mean), strict=True))
    return {"label": label, "values": known, "text": str(mean), **ends}
