"""The door to Solara's websocket: who may come in, and what they may say.

Jupyter widgets trust the browser. Their protocol lets it create any widget, set any trait and,
in ipyvue, import a module and call it. Our pages need none of that, so only the few messages
listed here get through.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

from solara.server import kernel_context
from solara.server import starlette as solara_routes
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from baldwin_lab.server.limits import MAX_TABS

MAX_SOCKETS_PER_TAB = 3  # a tab may reconnect before its dead socket is noticed
# How often one socket may send each kind of message. Requests are not counted.
ALLOWANCE = {"hello": 10, "open": 10, "run": 1, "status": 10}


def kind_of(text: str | None) -> str | None:
    """Which of the allowed messages this is, if any."""
    try:
        message = json.loads(text or "")
        message_type, content = message["header"]["msg_type"], message["content"]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    match message_type, content:
        case "kernel_info_request" | "comm_info_request", _:
            return "hello"
        case "comm_open", {"target_name": "solara.control" | "jupyter.widget.control"}:
            return "open"
        case "comm_msg", {"data": {"method": "run", "args": {"path": str()}}}:
            return "run"
        case "comm_msg", {"data": {"method": "app-status" | "request_states"}}:
            return "status"
        case "comm_msg", {"data": {"method": "custom", "content": {"event": "request", **rest}}}:
            return "request" if rest.keys() == {"data"} else None
    return None


class GuardedSocket(WebSocket):
    """What Solara gets in place of the real socket."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        super().__init__(scope, receive, send)
        self.said: Counter[str] = Counter()
        self.sending = asyncio.Lock()

    async def send(self, message: Message) -> None:
        async with self.sending:
            with suppress(WebSocketDisconnect, RuntimeError):  # the tab left in mid-answer
                await super().send(message)

    async def receive(self) -> Message:
        while True:
            # Other tabs go first, and answers that this one does not read cannot pile up.
            async with self.sending:
                await asyncio.sleep(0)
            message = await super().receive()
            if message["type"] != "websocket.receive":
                return message
            kind = kind_of(message.get("text"))
            if kind == "request":
                return message
            if kind is not None and self.said[kind] < ALLOWANCE[kind]:
                self.said[kind] += 1
                return message


class Gate:
    def __init__(self, serve: Callable[[WebSocket], Awaitable[None]]) -> None:
        self.serve = serve
        self.sockets: list[str] = []  # the tab of each open socket

    def tabs(self) -> set[str]:
        """Those that are connected, and those whose models are kept in case they come back."""
        return {*kernel_context.contexts, *self.sockets}

    async def connect(self, socket: WebSocket) -> None:
        tab = socket.path_params["kernel_id"]
        # Any web page may open a websocket to any server, but it cannot hide where it is from.
        ours = urlsplit(socket.headers.get("origin", "")).netloc == socket.headers.get("host")
        room = len(self.tabs() | {tab}) <= MAX_TABS
        if not (ours and room and self.sockets.count(tab) < MAX_SOCKETS_PER_TAB):
            await socket.close()
            return
        self.sockets.append(tab)
        try:
            await self.serve(GuardedSocket(socket.scope, socket.receive, socket.send))
        finally:
            self.sockets.remove(tab)

    async def close(self, request: Request) -> Response:
        """A tab's goodbye, which frees its models at once."""
        with suppress(KeyError):  # no such tab
            solara_routes.close(request)
        return Response()
