"""manifest.json: all that is needed to resume a sweep, or to run it again elsewhere."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError

from baldwin_lab.batch.design import Design
from baldwin_lab.batch.design.schema import check_format, has_same_settings
from baldwin_lab.batch.execution.fingerprints import (
    UNKNOWN,
    fingerprint,
    model_fingerprint,
    versions,
)
from baldwin_lab.batch.storage.upgrades import renamed_columns, renamed_text, taken_names
from baldwin_lab.declarations import plain
from baldwin_lab.errors import InputError
from baldwin_lab.model.parameters.schema import DECLARATIONS, Parameters
from baldwin_lab.model.seeds import run_seed
from baldwin_lab.toml_files import read_text

NAME = "manifest.json"
FORMAT = 3
MAX_BYTES = 100_000_000
_ONLY_STORE_OR_DRAW = {"pyarrow", "matplotlib"}
OTHER_SOFTWARE = (
    "The stored runs come from another version of Baldwin Lab or its libraries, so their seeds "
    "may now give other runs. The changelog lists the corrections to the model."
)
_NOT_OURS = "is not the manifest of a sweep, or it is damaged."


class StoredSetting(BaseModel):
    labels: dict[str, Any]
    parameters: dict[str, Any]


class Software(BaseModel):
    model: str  # a fingerprint of its source
    versions: dict[str, str]

    def may_change_runs(self, earlier: Self) -> bool:
        libraries = (self.versions | earlier.versions).keys() - _ONLY_STORE_OR_DRAW
        changed = (self.versions.get(name) != earlier.versions.get(name) for name in libraries)
        return self.model != earlier.model or any(changed)


class Manifest(BaseModel):
    format: int = FORMAT
    complete: bool = False
    started: str = ""  # tells this sweep from a later one in the same folder
    sweep: dict[str, Any]
    seed: int
    runs: int
    agents: bool
    own_code: dict[str, str]  # a fingerprint for each class and statistic
    software: list[Software] = Field(min_length=1)  # all that added runs, with the latest last
    settings: list[StoredSetting]
    seeds: list[int]  # of the runs; empty for a sample, whose points have their own
    points: list[dict[str, Any]] = []  # of a sample
    checksums: dict[str, list[str]] = {}  # SHA-256 of each result; two while it is replaced

    def text(self) -> str:
        return self.model_dump_json(indent=1) + "\n"

    def column_names(self, stored: list[str]) -> list[str]:
        """What the columns of a stored table are called today."""
        return renamed_columns(stored, [*self.own_code, *self.settings[0].labels])

    def differs_from(self, design: Design) -> str:
        """How a design differs from this one, apart from its runs, seed and figures."""
        if len(self.settings) != len(design.settings):
            return f"it has {len(self.settings)} settings, not {len(design.settings)}"
        if self.agents != design.agents:
            return f"it has agents = {str(self.agents).lower()}"
        same_file = has_same_settings(self.sweep, design.contents)
        for old, new in zip(self.settings, design.settings, strict=True):
            if difference := _difference(old.parameters, new.parameters, same_file):
                return difference
            if not same_file and list(old.labels.items()) != list(new.labels.items()):
                return "its settings have other names"
        return ""

    def changed_code(self, now: dict[str, str]) -> list[str]:
        """Given the present fingerprints: the classes and statistics that may have changed."""
        return [
            name for name in now if now[name] == UNKNOWN or now[name] != self.own_code.get(name)
        ]

    def software_has_changed(self) -> bool:
        """Since runs were last added. That software gave or replayed all of them."""
        return present_software().may_change_runs(self.software[-1])

    def follow(self, earlier: Self, adding: bool, replayed: bool) -> None:
        """Take over the history of the stored runs. New fingerprints count only after a replay."""
        new = self.software if adding else []
        self.software = [each for each in earlier.software if each not in new] + new
        self.started = earlier.started
        if not replayed:
            self.own_code = earlier.own_code

    def while_adding_to(self, earlier: Self | None) -> Self:
        """The earlier manifest stays true of the old results, until they are replaced."""
        code = {"software": self.software, "own_code": self.own_code}
        return self if earlier is None else earlier.model_copy(update=code)

    def continues(self, earlier: Self) -> bool:
        """Whether this is the same sweep, perhaps with more runs."""
        return self.started == earlier.started and self.runs >= earlier.runs


def _difference(stored: dict[str, Any], p: Parameters, same_file: bool) -> str:
    given, declarations = p.plain(), p.declarations
    for name in given | stored:
        default = plain(declarations[name].default) if name in declarations else None
        value = stored.get(name, default)  # one that did not exist yet acted as its default does
        # Releases differ in which values they put back to the default, as having no meaning.
        # If that alters the runs, the replay after an upgrade finds it.
        was_reset = same_file and name in DECLARATIONS and name != "statistics" and value == default
        if given.get(name) != value and not was_reset:
            return f"it has {name}={value}, not {given.get(name)}"
    return ""


def present_software() -> Software:
    return Software(model=model_fingerprint(), versions=versions())


def record(design: Design, seed: int) -> Manifest:
    return Manifest(
        started=datetime.now(UTC).isoformat(),
        sweep=design.contents | {"seed": seed},
        seed=seed,
        runs=design.runs,
        agents=design.agents,
        own_code=fingerprints(design),
        software=[present_software()],
        settings=[
            StoredSetting(labels=setting.labels, parameters=setting.parameters.plain())
            for setting in design.settings
        ],
        seeds=[] if design.sample else [run_seed(seed, run) for run in range(design.runs)],
        points=design.points if design.sample else [],
    )


def read(path: Path) -> Manifest:
    try:
        stored = Manifest.model_validate(read_versioned(path, FORMAT))
    except ValidationError:
        raise InputError(f"{path} {_NOT_OURS}") from None
    if taken := taken_names(stored.own_code, [setting.parameters for setting in stored.settings]):
        renamed = renamed_text(json.dumps(stored.model_dump()), taken)
        return Manifest.model_validate(json.loads(renamed))
    return stored


def read_from(folder: Path) -> Manifest | None:
    return read(folder / NAME) if (folder / NAME).is_file() else None


def read_versioned(path: Path, newest: int) -> Any:
    """A JSON file whose `format` this release can read."""
    text = read_text(path, MAX_BYTES)
    try:
        contents = json.loads(text)
        check_format(contents["format"], newest)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} {_NOT_OURS}") from None
    return contents


def fingerprints(design: Design) -> dict[str, str]:
    return {item.__name__: fingerprint(item) for item in design.own_code}
