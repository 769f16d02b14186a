"""The Solara app: a route for each page of the site."""

from collections.abc import Callable
from typing import Any, NamedTuple

import solara

from baldwin_lab.server.classroom.page import BoardPage
from baldwin_lab.server.components import page_view
from baldwin_lab.server.config import SERVED, Site
from baldwin_lab.server.lessons.page import LessonPage
from baldwin_lab.server.rpc import Conversation
from baldwin_lab.server.sweep.page import SweepPage
from baldwin_lab.server.watch.page import WatchPage


class Page(NamedTuple):
    view: str  # the name of its Vue file
    conversation: Callable[[Site], Conversation]


PAGES = {
    "/": Page("watch-page", WatchPage),
    "/lessons": Page("lessons-page", LessonPage),
    "/sweep": Page("sweep-page", SweepPage),
    "/board": Page("board-page", BoardPage),
}


@solara.component
def Bare(children: list[Any]) -> Any:
    """In place of Solara's layout, which has an app bar of its own."""
    return solara.Div(children=children)


def _route(path: str) -> solara.Route:
    @solara.component
    def View() -> Any:
        """The page's commands never come here: hosting/websocket.py answers them."""
        return page_view(PAGES[path].view, menu=SERVED.menu, root=SERVED.root)

    label = f"{SERVED.menu[path]} · Baldwin Lab"
    layout = Bare if path == "/" else None
    return solara.Route(path[1:] or "/", component=View, label=label, layout=layout)


routes = [_route(path) for path in SERVED.menu]
