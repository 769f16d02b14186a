"""A tab's websocket: what the browser may say on it, and who answers.

Jupyter widgets trust the browser. Their protocol lets it create any widget, set any trait and,
in ipyvue, import a module and call it. So Solara gets only the few messages that put a page on
the screen. The page's commands are answered here, which is also several times cheaper.
"""

import asyncio
import gc
import json
from collections import Counter
from contextlib import suppress
from typing import Any

from solara.server import server
from solara.server import starlette as solara_routes
from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect

from baldwin_lab.server.app import PAGES
from baldwin_lab.server.config import SERVED
from baldwin_lab.server.hosting.solara_patches import kernel_session
from baldwin_lab.server.hosting.tabs import NEW_CLASS, Tabs
from baldwin_lab.server.rpc import RateLimiter, reply_text

GOING_AWAY = 1001  # sometimes the only sign that Firefox gives of leaving a page
STOPPED = 4000  # the code on which connection.js shows the reason, and does not reconnect
# How often one socket may send Solara each kind of message.
ALLOWANCE = {"hello": 10, "open": 10, "run": 1, "status": 10}


def kind_of(message: Any) -> str | None:
    """Which of the allowed messages this is, if any."""
    match message:
        case {"header": {"msg_type": message_type}, "content": content}:
            pass
        case _:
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
        case "comm_msg", {"comm_id": str(), "data": {"content": {"event": "request", "data": _}}}:
            return "command"
    return None


class TabSocket(WebSocket):
    """What Solara gets in place of the real socket."""

    def __init__(self, socket: WebSocket, tabs: Tabs, browser: str, ticket: str) -> None:
        super().__init__(socket.scope, socket.receive, socket.send)
        self.tabs = tabs
        self.said: Counter[str] = Counter()
        self.last_command = ""
        self.leaving = False
        self.sending = asyncio.Lock()
        self.reading: asyncio.Task[Any] | None = None
        self.next_event: asyncio.Task[Message] | None = None
        self.ended_because: str | None = None
        self.tab = tabs.connect(socket.path_params["kernel_id"], browser, ticket, self.end)

    @property
    def cookies(self) -> dict[str, str]:
        return {server.COOKIE_KEY_SESSION_ID: self.tab.id}  # the browser is checked already

    async def serve(self) -> None:
        try:
            async with self.tab.one_socket:  # Solara takes one socket's end for the tab's
                if self.ended_because is None:
                    await solara_routes.kernel_connection(self)
        finally:
            if self.ended_because is None:
                self.tabs.disconnected(self.tab, self.leaving)
        await super().close(STOPPED if self.ended_because else 1000, self.ended_because)

    def end(self, reason: str) -> None:
        self.ended_because = reason
        if self.reading and self.reading is not asyncio.current_task():
            self.reading.cancel()

    async def close(self, code: int = 1000, reason: str | None = None) -> None:
        """Solara's call. `serve` closes the socket itself, with the reason."""

    async def send(self, message: Message) -> None:
        if self.ended_because is not None and message["type"] == "websocket.send":
            return  # Solara would take the page apart, widget by widget
        async with self.sending:
            with suppress(WebSocketDisconnect, RuntimeError):  # the tab left in mid-answer
                await super().send(message)

    async def receive(self) -> Message:
        """The next message for Solara. Until one comes, answer the page's commands."""
        self.reading = asyncio.current_task()
        try:
            while self.ended_because is None:
                # Other tabs go first, and answers that this one does not read cannot pile up.
                async with self.sending:
                    await asyncio.sleep(0)
                event = await (self.next_event or super().receive())
                self.next_event = None
                self.leaving = event.get("code") == GOING_AWAY
                if event["type"] != "websocket.receive" or await self.is_for_solara(event):
                    return event
        except asyncio.CancelledError:
            if self.ended_because is None:
                raise
        finally:
            self.reading = None
            if self.next_event:
                self.next_event.cancel()
        return {"type": "websocket.disconnect"}

    async def is_for_solara(self, event: Message) -> bool:
        try:
            message = json.loads(event.get("text") or "")
        except (ValueError, RecursionError):
            return False
        kind = kind_of(message)
        if kind == "command":
            await self.answer(message)
        elif kind is not None and self.said[kind] < ALLOWANCE[kind]:
            self.said[kind] += 1
            if kind == "run":
                self.open_page(message["content"]["data"]["args"]["path"].partition("?")[0])
            return True
        return False

    def open_page(self, path: str) -> None:
        if self.tab.page is None and path in SERVED.menu:
            self.tab.page = RateLimiter(PAGES[path].conversation(SERVED))

    async def wait_for_turn(self, command: str) -> None:
        """Tabs that repeat a command, as in playing, queue up, so that newcomers go first.

        A page sends "hurry" when a click is waiting behind its frame, and that ends the wait.
        """
        if command == self.last_command:
            turn = asyncio.create_task(self.tabs.next_turn())
            self.next_event = asyncio.create_task(super().receive())
            await asyncio.wait([turn, self.next_event], return_when=asyncio.FIRST_COMPLETED)
            turn.cancel()
        self.last_command = command

    async def answer(self, message: Any) -> None:
        """Reply as the widget would: set its `reply`, and say that the kernel is idle again."""
        content, tab = message["content"], self.tab
        match content["data"]["content"]["data"]:
            case {"id": str(number), "name": str(name), "arguments": dict(arguments)}:
                await self.wait_for_turn(name)
            case _:
                return
        if not self.tabs.accepts(tab.ticket):
            self.tabs.close(tab, NEW_CLASS)
        if tab.page is None:
            return
        gc.disable()  # or a search through everyone's garbage is charged to this tab's share
        try:
            answer = tab.page.answer(name, arguments)
        finally:
            gc.enable()
        if answer:  # a page that only asks for news, and gets none, is idle
            tab.mark_used()
        update = {"method": "update", "state": {"reply": reply_text(number, answer)}}
        header = message["header"] | {"session": kernel_session(tab.id)}
        for message_type, reply in (
            ("comm_msg", {"comm_id": content["comm_id"], "data": update}),
            ("status", {"execution_state": "idle"}),
        ):
            sent = {
                "header": header | {"msg_type": message_type, "msg_id": f"{number}-{message_type}"},
                "parent_header": message["header"],
                "channel": "iopub",
                "metadata": {},
                "content": reply,
            }
            await self.send_text(json.dumps(sent))
