"""Saved states of a run, from which any generation is replayed quickly, in bounded memory."""

import io
import pickle
import zlib
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.server.watch.descent import Descent

SPACING = 0.15  # seconds of stepping between checkpoints, until they fill their memory


@dataclass
class Checkpoint:
    generation: int
    data: bytes
    shared: dict[int, Any]
    descents: list[Descent | None] | None  # None if it was passed before the tracing began

    @property
    def size(self) -> int:
        traced = [each for each in self.descents or [] if each]
        return len(self.data) + sum(each.loci.nbytes + each.descends.nbytes for each in traced)

    def load(self, left_out: list[Any]) -> Any:
        """A new copy of the state, with these in the place of what `save` left out."""
        known = self.shared | dict(enumerate(left_out))

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, key: Any) -> Any:
                return known[int.from_bytes(key)]

        return Unpickler(io.BytesIO(zlib.decompress(self.data))).load()


class Checkpoints:
    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.spacing = SPACING
        self.saved: dict[int, Checkpoint] = {}

    def save(
        self, generation: int, state: Any, left_out: list[Any], descents: list[Descent | None]
    ) -> None:
        places = {id(each): place for place, each in enumerate(left_out)}
        shared: dict[int, Any] = {}

        class Pickler(pickle.Pickler):
            def persistent_id(self, thing: Any) -> Any:
                # These never change, and a user's classes could not be found again by name.
                if isinstance(thing, type | FunctionType | Parameters):
                    shared[id(thing)] = thing
                    return id(thing).to_bytes(8)
                return places[id(thing)].to_bytes(8) if id(thing) in places else None

        file = io.BytesIO()
        try:
            Pickler(file, pickle.HIGHEST_PROTOCOL).dump(state)
        except (TypeError, pickle.PicklingError):
            return  # a user's class holds an open file or the like, so replays start earlier
        data = zlib.compress(file.getbuffer(), 1)
        self.saved[generation] = Checkpoint(generation, data, shared, descents)
        while self.size > self.most_bytes:
            self.saved = dict(list(self.saved.items())[1::2])
            self.spacing *= 2

    @property
    def size(self) -> int:
        return sum(each.size for each in self.saved.values())

    def nearest(self, generation: int) -> Checkpoint | None:
        """The last one that is not after this generation, and can be used."""
        earlier = (each for each in reversed(self.saved.values()) if each.generation <= generation)
        return next((each for each in earlier if each.descents is not None), None)

    def forget_after(self, generation: int) -> None:
        self.saved = {at: each for at, each in self.saved.items() if at <= generation}
