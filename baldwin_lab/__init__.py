"""Baldwin Lab: an agent-based model of how learning guides evolution."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from baldwin_lab.agents.actions import Guess, Imitate, Rest, World
    from baldwin_lab.agents.learner import Learner
    from baldwin_lab.batch.sweeps import sweep
    from baldwin_lab.model.baldwin import BaldwinModel
    from baldwin_lab.model.errors import ParameterError
    from baldwin_lab.model.landscape import Landscape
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
    "BaldwinModel": "model.baldwin",
    "Dashboard": "server.components",
    "Guess": "agents.actions",
    "Imitate": "agents.actions",
    "Landscape": "model.landscape",
    "Learner": "agents.learner",
    "ParameterError": "model.errors",
    "Rest": "agents.actions",
    "World": "agents.actions",
    "sweep": "batch.sweeps",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'baldwin_lab' has no attribute {name!r}")
    return getattr(import_module(f"baldwin_lab.{_MODULES[name]}"), name)
