"""The browser tabs that the server keeps a model for, and which one gives way when it is full."""

import asyncio
import gc
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from baldwin_lab.server.hosting.admission import Admission
from baldwin_lab.server.hosting.solara_patches import close_kernel
from baldwin_lab.server.limits import IDLE_SECONDS, MAX_TABS, RECONNECT_SECONDS
from baldwin_lab.server.rpc import RateLimiter

LEAVING_SECONDS = 5
COLLECTION_SECONDS = 10
GAVE_WAY = "The lab was full and this tab was idle, so its place went to someone else."
NEW_CLASS = "A new class has started. Reload the page, and join with the new code."


@dataclass
class Tab:
    id: str
    browser: str  # the cookie of the only browser that may reconnect to it
    ticket: str
    last_used: float
    page: RateLimiter | None = None
    disconnect: Callable[[str], None] | None = None  # while connected; takes the reason to show
    expiry: asyncio.TimerHandle | None = None  # while not connected
    one_socket: asyncio.Lock = field(default_factory=asyncio.Lock)

    def mark_used(self) -> None:
        self.last_used = time.monotonic()


class Tabs:
    def __init__(self, admission: Admission | None) -> None:
        self.admission = admission
        self.open: dict[str, Tab] = {}
        self.queue = asyncio.Lock()
        self.next_collection = 0.0

    def accepts(self, ticket: str) -> bool:
        return self.admission is None or self.admission.accepts(ticket)

    def is_teacher(self, ticket: str) -> bool:
        return self.admission is not None and self.admission.is_teacher(ticket)

    def has_room(self, ticket: str) -> bool:
        return len(self.open) < MAX_TABS or self._least_needed(ticket) is not None

    async def next_turn(self) -> None:
        """Returns to one caller at a time, in order, with all other work done in between."""
        async with self.queue:
            await asyncio.sleep(0)

    def connect(self, id: str, browser: str, ticket: str, disconnect: Callable[[str], None]) -> Tab:
        """The tab with this id, kept or new. Ask `has_room` first."""
        tab = self.open.get(id)
        if tab and not self.accepts(tab.ticket):
            self.close(tab, NEW_CLASS)
        if id not in self.open:
            if len(self.open) >= MAX_TABS and (other := self._least_needed(ticket)):
                self.close(other, GAVE_WAY)
            self.open[id] = Tab(id, browser, ticket, last_used=time.monotonic())
        tab = self.open[id]
        self._release(tab, "")  # a tab may reconnect before its dead socket is noticed
        tab.disconnect = disconnect
        return tab

    def disconnected(self, tab: Tab, leaving: bool) -> None:
        """Keep it for a while, as a phone that sleeps or changes network comes back.

        A browser that is `leaving` the page comes back at once or never.
        """
        tab.disconnect = None
        seconds = LEAVING_SECONDS if leaving or not tab.page else RECONNECT_SECONDS
        tab.expiry = asyncio.get_running_loop().call_later(seconds, self.close, tab)

    def close(self, tab: Tab, reason: str = "") -> None:
        del self.open[tab.id]
        self._release(tab, reason)
        close_kernel(tab.id)
        if tab.page:
            tab.page.conversation.close()
            tab.page = None
        self._collect_garbage_soon()

    def _collect_garbage_soon(self) -> None:
        """A model and its agents refer to each other. A search for such garbage stalls all tabs."""
        loop = asyncio.get_running_loop()
        if loop.time() >= self.next_collection:
            self.next_collection = loop.call_later(COLLECTION_SECONDS, gc.collect).when()

    def _release(self, tab: Tab, reason: str) -> None:
        if tab.disconnect:
            tab.disconnect(reason)
        if tab.expiry:
            tab.expiry.cancel()
        tab.disconnect = tab.expiry = None

    def _least_needed(self, newcomer: str) -> Tab | None:
        """One that has gone, or else the longest idle. For a teacher, any student's will do."""

        def has_gone(tab: Tab) -> bool:
            return tab.disconnect is None or not self.accepts(tab.ticket)

        idle_since = time.monotonic() - (0 if self.is_teacher(newcomer) else IDLE_SECONDS)
        candidates = [
            tab
            for tab in self.open.values()
            if has_gone(tab) or (tab.last_used <= idle_since and not self.is_teacher(tab.ticket))
        ]
        return min(candidates, key=lambda tab: (not has_gone(tab), tab.last_used), default=None)
