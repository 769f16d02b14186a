"""manifest.json: all that is needed to resume a sweep, or to run it again elsewhere."""

import json
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from baldwin_lab.batch.design import Design
from baldwin_lab.batch.design.schema import check_format
from baldwin_lab.batch.storage.fingerprints import class_fingerprint, model_fingerprint
from baldwin_lab.errors import InputError
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.seeds import run_seed
from baldwin_lab.toml_files import read_text

NAME = "manifest.json"
FORMAT = 1
MAX_BYTES = 100_000_000
PACKAGES = ("baldwin-lab", "mesa", "numba", "numpy", "pandas", "pyarrow", "scipy", "matplotlib")
_NOT_OURS = "is not the manifest of a sweep, or it is damaged."


class StoredSetting(BaseModel):
    labels: dict[str, Any]
    parameters: dict[str, Any]


class Software(BaseModel):
    model: str  # a fingerprint of its source
    versions: dict[str, str]


class Manifest(BaseModel):
    format: int = FORMAT
    complete: bool = False
    sweep: dict[str, Any]
    seed: int
    runs: int
    agents: bool
    own_code: dict[str, str]  # a fingerprint for each class
    software: list[Software]  # more than one if the sweep was resumed after an upgrade
    settings: list[StoredSetting]
    seeds: list[int]

    def text(self) -> str:
        return self.model_dump_json(indent=1) + "\n"

    def differs_from(self, design: Design) -> str:
        """How a design differs from this one, apart from its runs, seed and figures."""
        if len(self.settings) != len(design.settings):
            return f"it has {len(self.settings)} settings, not {len(design.settings)}"
        if self.agents != design.agents:
            return f"it has agents = {str(self.agents).lower()}"
        for old, new in zip(self.settings, design.settings, strict=True):
            parameters = new.parameters.plain()
            # A parameter that did not exist yet had the effect of its default.
            defaults = {name: each.default for name, each in DECLARATIONS.items()}
            for name, value in (defaults | old.parameters).items():
                if parameters.get(name) != value:
                    return f"it has {name}={value}, not {parameters.get(name)}"
            if list(old.labels.items()) != list(new.labels.items()):
                return "its settings have other names"
        return ""

    def changed_classes(self, design: Design) -> list[str]:
        return [name for name, code in _own_code(design).items() if self.own_code.get(name) != code]


def record(design: Design, seed: int) -> Manifest:
    versions = {"python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    return Manifest(
        sweep=design.contents | {"seed": seed},
        seed=seed,
        runs=design.runs,
        agents=design.agents,
        own_code=_own_code(design),
        software=[Software(model=model_fingerprint(), versions=versions)],
        settings=[
            StoredSetting(labels=setting.labels, parameters=setting.parameters.plain())
            for setting in design.settings
        ],
        seeds=[run_seed(seed, run) for run in range(design.runs)],
    )


def read(path: Path) -> Manifest:
    try:
        return Manifest.model_validate(read_versioned(path, FORMAT))
    except ValidationError:
        raise InputError(f"{path} {_NOT_OURS}") from None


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


def _own_code(design: Design) -> dict[str, str]:
    return {cls.__name__: class_fingerprint(cls) for cls in design.own_classes}
