"""Reading a sweep from a sweep file or a manifest. Neither can make any code run."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from baldwin_lab.batch.design import Design, check
from baldwin_lab.batch.storage import manifest
from baldwin_lab.errors import InputError
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.toml_files import read_toml


def read_design(path: Path, own: OwnCode) -> Design:
    if path.suffix.lower() != ".json":
        return _check(path, read_toml(path), own)
    stored = manifest.read(path)
    if missing := stored.own_code.keys() - own.learners.keys() - own.landscapes.keys():
        raise InputError(f"{path} needs the code of {', '.join(sorted(missing))}. Use --load.")
    design = _check(path, stored.sweep, own)
    if difference := stored.differs_from(design):
        raise InputError(f"{path} does not match its own sweep: {difference}. Was it edited?")
    if changed := stored.changed_classes(design):
        message = f"The code of {', '.join(changed)} is not what {path} records. Runs may differ."
        warnings.warn(message, stacklevel=2)
    return design


def _check(path: Path, contents: Mapping[str, Any], own: OwnCode) -> Design:
    if not contents:
        raise InputError(f"{path} is empty.")
    try:
        return check(contents, own)
    except InputError as error:
        error.args = (f"{path}: {error}",)
        raise
