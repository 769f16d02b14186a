"""What Windows, macOS and Linux each need in order to keep serving a class."""

import asyncio
import os
import socket
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from baldwin_lab.errors import InputError
from baldwin_lab.server.hosting.addresses import EVERY_NETWORK, LOOPBACK

OPEN_FILES = 10_240  # the most that every Mac allows


def listen(host: str, port: int) -> socket.socket:
    try:
        # Windows and macOS let one server have 127.0.0.1 and another 0.0.0.0, on the same port.
        if port and _answers(LOOPBACK if host == EVERY_NETWORK else host, port):
            raise OSError(0, "another program is using it")
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise InputError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another with --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each frame waits 40 ms
    return listener


def _answers(host: str, port: int) -> bool:
    with socket.socket() as probe:
        probe.bind((host, 0))  # fails unless the address is this computer's own
        probe.settimeout(0.3)
        return probe.connect_ex((host, port)) == 0


def allow_more_open_files() -> None:
    """Every connection counts as a file. A Mac starts with 256, and a browser opens six."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Windows' other event loop has no such fault, but takes only 512 sockets.
        proactor: Any = asyncio.IocpProactor()
        accept = partial(accept_a_live_connection, proactor.accept)
        proactor.accept = lambda listener: asyncio.ensure_future(accept(listener))
        loop = asyncio.ProactorEventLoop(proactor)
    else:
        loop = asyncio.new_event_loop()
    loop.set_exception_handler(_report_unless_disconnected)
    return loop


async def accept_a_live_connection[T](
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """On Windows, asyncio stops listening if a visitor leaves mid-accept (CPython issue 93821)."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if not _is_disconnection(error):
                raise


def _is_disconnection(error: object) -> bool:
    network_name_deleted = getattr(error, "winerror", None) == 64
    return network_name_deleted or isinstance(error, ConnectionError)


def _report_unless_disconnected(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_disconnection(context.get("exception")):
        loop.default_exception_handler(context)


def open_browser(address: str) -> None:
    """In a process without the terminal, which a text browser would take over and not return."""
    with suppress(OSError):
        subprocess.Popen(
            [sys.executable, "-I", "-m", "webbrowser", address],
            env={name: value for name, value in os.environ.items() if name != "TERM"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
