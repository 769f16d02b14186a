"""A tab's websocket. The page sends {"id", "name", "arguments"} as JSON, and gets the answer."""

import asyncio
import gc
import json
import math
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from baldwin_lab.server.hosting.tabs import Tab, Tabs
from baldwin_lab.server.limits import RECONNECT_SECONDS

LEFT = (1000, 1001)  # the codes with which a browser closes the socket of a page that is left
STOPPED = 4000  # the code on which the page shows the reason, and does not reconnect
LEAVING_SECONDS = 5
NEW_CLASS = "A new class has started. Reload the page, and join with the new code."


async def serve(socket: WebSocket, tab: Tab, tabs: Tabs) -> None:
    """Answer the tab until its socket closes, or until the server stops it."""
    tab.disconnect("")  # a tab may reconnect before its dead socket is noticed
    stop = tab.stop = asyncio.Future[str]()
    tab.kept_until = math.inf
    answering = asyncio.create_task(answer_commands(socket, tab, tabs))
    endings: list[asyncio.Future[Any]] = [answering, stop]
    await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    if stop.done():
        answering.cancel()
        with suppress(WebSocketDisconnect, RuntimeError):  # it has closed already
            await socket.close(STOPPED, stop.result())
    else:
        # Keep the tab for a while, as a phone that sleeps or changes network comes back.
        tab.kept_until = tabs.clock() + RECONNECT_SECONDS
        if answering.result() in LEFT:
            tab.kept_until = tabs.clock() + LEAVING_SECONDS


async def answer_commands(socket: WebSocket, tab: Tab, tabs: Tabs) -> int | None:
    """Returns the code with which the socket closed."""
    await socket.accept()
    last_name = ""
    next_event = asyncio.create_task(socket.receive())
    while (event := await next_event)["type"] == "websocket.receive":
        next_event = asyncio.create_task(socket.receive())
        match read_json(event.get("text") or ""):
            case {"id": str(request_id), "name": str(name), "arguments": dict(arguments)}:
                if name == last_name:
                    # A page sends "hurry" when a click is waiting behind its frame.
                    await tabs.turns.wait(unless=next_event)
                last_name = name
                if not tabs.admission.accepts(tab.ticket):
                    tabs.close(tab, NEW_CLASS)
                    return None
                text = answer(tab, tabs, request_id, name, arguments)
                with suppress(WebSocketDisconnect, RuntimeError):  # it left in mid-answer
                    await socket.send_text(text)
            case "on screen":  # so that a slow reader has no time limit
                tab.last_used = tabs.clock()
    return event.get("code")


def answer(tab: Tab, tabs: Tabs, request_id: str, name: str, arguments: dict[str, Any]) -> str:
    gc.disable()  # or a search through everyone's garbage is charged to this tab's share
    try:
        text = tab.page.reply(request_id, name, arguments)
    finally:
        gc.enable()
    if text != "{}":  # a page that only asks for news, and gets none, is idle
        tab.last_used = tabs.clock()
    return text


def read_json(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
