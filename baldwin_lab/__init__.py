"""Baldwin Lab: an agent-based model of how learning guides evolution."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from baldwin_lab.agents.actions import Guess, Imitate, Rest, World
    from baldwin_lab.agents.learner import Learner
    from baldwin_lab.batch.sweep import sweep
    from baldwin_lab.errors import ParameterError
    from baldwin_lab.model.landscapes.graded import Landscape
    from baldwin_lab.model.model import BaldwinModel
    from baldwin_lab.server.components import Dashboard

__all__ = [
    "BaldwinModel",
    "Dashboard",
    "Guess",
    "Imitate",
    "Landscape",
    "Learner",
    "ParameterError",
    "Rest",
    "World",
    "sweep",
]

# Imported on first use: Mesa takes a second to load, and `--help` should not wait for it.
_MODULES = {
    "BaldwinModel": "model.model",
    "Dashboard": "server.components",
    "Guess": "agents.actions",
    "Imitate": "agents.actions",
    "Landscape": "model.landscapes.graded",
    "Learner": "agents.learner",
    "ParameterError": "errors",
    "Rest": "agents.actions",
    "World": "agents.actions",
    "sweep": "batch.sweep",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'baldwin_lab' has no attribute {name!r}")
    return getattr(import_module(f"baldwin_lab.{_MODULES[name]}"), name)
