"""Starting the server: check what was given, take the port, and say where to go."""

import gc
import os
import socket
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn

from baldwin_lab.errors import InputError
from baldwin_lab.model.model import BaldwinModel
from baldwin_lab.model.plugins import load
from baldwin_lab.server.classroom.board import Board
from baldwin_lab.server.classroom.joining import network_addresses
from baldwin_lab.server.config import SERVED
from baldwin_lab.server.lessons.reading import read_lessons
from baldwin_lab.server.limits import MAX_MESSAGE_BYTES

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"

# Solara reads these when it is first imported.
SOLARA_SETTINGS = {
    "SOLARA_APP": "baldwin_lab.server.app",
    "SOLARA_MODE": "production",
    "SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false",
    "SOLARA_TELEMETRY_SERVER_USER_ID": "none",  # or it stores one in the home folder
    "SOLARA_ASSETS_PROXY": "true",  # the page asks this server for scripts, not a CDN
    "SOLARA_ASSETS_FONTAWESOME_ENABLED": "false",
    "SOLARA_KERNEL_CULL_TIMEOUT": "2m",  # for a tab that vanishes without a goodbye
    "SOLARA_KERNEL_THREADED": "false",  # tabs take turns; threads only fought over the GIL
    "SOLARA_THEME_LOADER": "plain",
    "SOLARA_THEME_SHOW_BANNER": "false",
    "SOLARA_THEME_TITLE": "Baldwin Lab",
}


def launch(
    host: str | None,
    port: int,
    browser: bool,
    board: Path | None,
    lessons: list[Path],
    code: list[Path],
) -> None:
    """Serve until Ctrl-C. With a `board`, serve a classroom."""
    host = host or (EVERY_NETWORK if board else LOOPBACK)
    listener = _listen(host, port)
    SERVED.own, SERVED.loaded = load(code), code
    SERVED.lessons = read_lessons(lessons, SERVED.own)
    SERVED.board = Board(board) if board else None

    host, port = listener.getsockname()
    home = f"http://{LOOPBACK if host == EVERY_NETWORK else host}:{port}"
    reachable = network_addresses() if host == EVERY_NETWORK else [host]
    SERVED.join_addresses = [f"http://{address}:{port}/lessons" for address in reachable]

    os.environ.update(SOLARA_SETTINGS)
    os.environ.pop("VIRTUAL_ENV", None)  # or Solara's IPython imports from it, even if not ours
    from baldwin_lab.server.hosting.http import make_app

    app = make_app(local_only=host == LOOPBACK)
    _compile_kernels()
    gc.freeze()  # or every search for garbage goes through all of Mesa and Solara, and tabs stall
    first_page = f"{home}/board#teacher={SERVED.board.token}" if SERVED.board else home
    print(_welcome(host, first_page, board), flush=True)
    if browser:
        webbrowser.open(first_page)
    config = uvicorn.Config(
        app,
        log_level="error",
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise InputError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another with --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each frame waits 40 ms
    return listener


def _compile_kernels() -> None:
    """The very first run takes seconds to compile, which a page should not wait for."""
    for preset in ("le2018", "curran2007-rising"):
        BaldwinModel(preset=preset, learner="evolving", population_size=2, generations=1).step()


def _welcome(host: str, first_page: str, board: Path | None) -> str:
    if board is None:
        open_to = "" if host == LOOPBACK else " Anyone who can reach this computer can use it."
        return f"Baldwin Lab is at {first_page} (Ctrl-C stops it).{open_to}"
    where = "this computer only" if host == LOOPBACK else "the local network"
    joins = " or ".join(SERVED.join_addresses) or "(none: this computer is on no network)"
    return (
        f"The classroom is listening on {where} (Ctrl-C stops it).\n"
        f"Students join at {joins}\n"
        f"Your link, with the QR code to project. Keep it to yourself: {first_page}\n"
        f"The board is kept in {board}"
    )
