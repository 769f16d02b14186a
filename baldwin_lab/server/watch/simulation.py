"""A scenario being played: its models, stepped together, and what is new since the last frame."""

import math
import time
from collections import deque
from typing import Any

import numpy as np
import pandas as pd

from baldwin_lab.batch.analysis.tables import to_csv
from baldwin_lab.errors import InputError, OwnCodeError
from baldwin_lab.model.model import BaldwinModel
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.server.watch.charts import charts
from baldwin_lab.server.watch.scenario import LETTERS
from baldwin_lab.server.watch.snapshot import Show, Snapshot, Sort

TIME_SLICE = 0.006  # seconds of stepping after which a frame is sent, and other tabs get a turn


class Simulation:
    def __init__(self, populations: list[Parameters], seed: int) -> None:
        self.models = [BaldwinModel(rng=seed, **p.settings()) for p in populations]
        self.charts = charts(populations)
        self.rows_sent = 0
        self.failure: OwnCodeError | None = None
        self.latest = [Snapshot.of(model) for model in self.models]
        self.last_change: dict[str, Any] | None = None
        # A click names the frame that was on screen, which the run may have left by now.
        self.shown: deque[list[Snapshot]] = deque([self.latest], maxlen=4)

    @property
    def generation(self) -> int:
        return self.latest[0].generation

    def advance(self, until: int) -> None:
        """Step towards a generation, for one slice of time at most."""
        deadline = time.monotonic() + TIME_SLICE
        while self.generation < until:
            self._step()
            if time.monotonic() > deadline:
                break

    def _step(self) -> None:
        if self.failure:  # the models stopped in mid-generation
            raise self.failure
        try:
            for model in self.models:
                model.step()
        except OwnCodeError as error:
            self.failure = error
            raise
        before = self.latest[0].target
        self.latest = [Snapshot.of(model, before) for model in self.models]
        if self.models[0].changed:
            pairs = enumerate(zip(before or "", self.latest[0].target or "", strict=True))
            flipped = [locus for locus, (old, new) in pairs if old != new]
            self.last_change = {"generation": self.generation, "flipped": flipped}

    def frame(self, show: Show, sort: Sort) -> dict[str, Any]:
        """The agents now, and only those rows of statistics that have not been sent."""
        if self.shown[-1] is not self.latest:
            self.shown.append(self.latest)
        start, self.rows_sent = self.rows_sent, self.generation + 1
        columns = [line["column"] for chart in self.charts.values() for line in chart["lines"]]
        rows = [
            {
                column: [_number(value) for value in recorded[column][start : self.rows_sent]]
                for column in [*columns, "changed"]
            }
            for recorded in (model.datacollector.model_vars for model in self.models)
        ]
        return {
            "generation": self.generation,
            "show": show,
            "sort": sort,
            "target": self.latest[0].target,
            "lastChange": self.last_change,
            "pictures": [snapshot.picture(show, sort) for snapshot in self.latest],
            "start": start,
            "rows": rows,
        }

    def snapshot(self, population: int, generation: int, row: int) -> Snapshot:
        """The snapshot that holds an agent from a recent frame."""
        for snapshots in [*self.shown, self.latest]:
            found = snapshots[0].generation == generation and population < len(snapshots)
            if found and row < len(snapshots[population].population):
                return snapshots[population]
        raise InputError("That agent's generation has passed. Pick another agent.")

    def children(self, population: int, row: int) -> list[int]:
        """The living children of an agent of the last generation, those most like it first."""
        lives = self.latest[population].population
        length = self.latest[population].parameters.genome_length
        from_second = np.bitwise_count(lives["from_second"]).astype(int)
        first, second = lives["first_parent"] == row, lives["second_parent"] == row
        # A child that has it as both parents comes last, as that would puzzle a reader.
        inherited = np.where(first, length - from_second, from_second) * (first != second)
        rows = np.flatnonzero(first | second)
        return [int(child) for child in sorted(rows, key=lambda child: -inherited[child])]

    def tables(self) -> list[pd.DataFrame]:
        """Each population's statistics so far."""
        frames = [model.datacollector.get_model_vars_dataframe() for model in self.models]
        return [frame.head(self.generation + 1) for frame in frames]

    def csv(self) -> str:
        """What `baldwin-lab run --out` writes, with a first column if there are several."""
        seed = self.models[0].seed
        texts = [to_csv(table.assign(run=0, seed=seed)).splitlines() for table in self.tables()]
        if len(texts) == 1:
            return "\n".join([*texts[0], ""])
        pairs = zip(LETTERS, texts, strict=False)
        rows = [f"{letter},{line}" for letter, lines in pairs for line in lines[1:]]
        return "\n".join([f"population,{texts[0][0]}", *rows, ""])


def _number(value: float) -> float | None:
    return None if math.isnan(value) else round(float(value), 5)
