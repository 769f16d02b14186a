"""How a page talks to Python: the browser sends a command, and gets one answer.

Nothing runs between commands, so a paused or closed tab costs no time.
"""

import time
from collections.abc import Callable
from typing import Annotated, Any, cast

from pydantic import Field, ValidationError, validate_call

from baldwin_lab.model.errors import InputError
from baldwin_lab.server.site import Site

type Answer = dict[str, Any]
Typed = Annotated[str, Field(max_length=2000)]  # what a user may type into a box

LONGEST_REST = 2.0  # seconds


def command[F: Callable[..., Answer]](method: F) -> F:
    """Let the browser call this method. Its arguments are checked against its annotations."""
    checked: Any = validate_call(config={"strict": True})(method)
    checked.is_command = True
    return cast(F, checked)


class Conversation:
    """The Python side of one browser tab."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.rested_at = 0.0

    def answer(self, name: str, arguments: dict[str, Any]) -> Answer:
        """Obey a command. A tab that asks for much work waits longer, so the others need not."""
        time.sleep(min(LONGEST_REST, max(0, self.rested_at - time.monotonic())))
        started = time.thread_time()
        answer = self._obey(name, arguments)
        worked = time.thread_time() - started
        self.rested_at = time.monotonic() + worked * (1 / self.site.limits.share - 1)
        return answer

    def _obey(self, name: str, arguments: dict[str, Any]) -> Answer:
        method = getattr(type(self), name, None)
        if method is None or not hasattr(method, "is_command"):
            return {"error": "This page cannot do that."}
        try:
            return cast(Answer, method(self, **arguments))
        except ValidationError:
            return {"error": "The page sent something that cannot be used. Please reload it."}
        except InputError as error:
            return {"error": str(error), "about": getattr(error, "name", "")}

    def close(self) -> None:
        """Called when the tab has gone."""
