"""The Solara app: a route for each page of the site."""

from collections.abc import Callable
from typing import Any

import solara

from baldwin_lab.server.classroom.page import BoardPage
from baldwin_lab.server.components import View
from baldwin_lab.server.config import SERVED, Site
from baldwin_lab.server.lessons.page import LessonPage
from baldwin_lab.server.rpc import Conversation
from baldwin_lab.server.sweep.page import SweepPage
from baldwin_lab.server.watch.page import WatchPage

PAGES: dict[str, tuple[str, Callable[[Site], Conversation]]] = {
    "/": ("watch-page", WatchPage),
    "/lessons": ("lessons-page", LessonPage),
    "/sweep": ("sweep-page", SweepPage),
    "/board": ("board-page", BoardPage),
}


@solara.component
def Bare(children: list[Any]) -> Any:
    """In place of Solara's layout, which has an app bar of its own."""
    return solara.Div(children=children)


def _route(path: str) -> solara.Route:
    view, conversation = PAGES[path]

    @solara.component
    def Page() -> None:
        View(view, lambda: conversation(SERVED), SERVED.menu)

    label = f"{SERVED.menu[path]} · Baldwin Lab"
    layout = Bare if path == "/" else None
    return solara.Route(path[1:] or "/", component=Page, label=label, layout=layout)


routes = [_route(path) for path in SERVED.menu]
