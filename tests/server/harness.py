"""A real server on loopback, and a tab without a browser. The benchmarks use them too."""

import http.client
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, closing
from pathlib import Path
from typing import ClassVar

from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("BALDWIN_LAB_PYTHON", sys.executable)  # CI also tests installed copies

# Starts the command with every way out of the machine closed, and any try at one reported.
WATCHED = """
import os, signal, sys, threading, time

def refuse(event, arguments):
    host = arguments[0] if event == "socket.getaddrinfo" else None
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "127.0.0.1", "localhost"):
        print("OUTSIDE REQUEST", host, flush=True)
        raise OSError

sys.mark = lambda at, **_: open(at, "w").close()  # a test asks the server to call this

def press_ctrl_c():  # when asked by a file, since on Windows no other process can send it
    while not os.path.exists("stop"):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press_ctrl_c, daemon=True).start()
sys.addaudithook(refuse)
"""


class Server:
    """`baldwin-lab serve` with these options, on a free port unless they name one.

    `before` is Python that its process runs first, for instance to lower a limit.
    """

    running: ClassVar[list] = []

    def __init__(self, *options, before=""):
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.log = Path(self.folder.name) / "log"
        serve = ["serve", "--no-browser", "--host", "127.0.0.1", "--port", "0", *map(str, options)]
        program = f"{WATCHED}\n{before}\nfrom baldwin_lab.cli import main\nmain()"
        with self.log.open("w") as log:
            command = [PYTHON, "-c", program, *serve]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.log.parent)
        while not re.search(r"http://127\.0\.0\.1:.*\n", self.printed(), re.DOTALL):
            assert self.process.poll() is None, self.printed()
            time.sleep(0.1)
        self.welcome = self.printed()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.welcome)
        self.address, self.port = found[0], int(found[1])
        self.token = self.welcome.partition("#teacher=")[2][:32]
        board = self.welcome.partition("The board is kept in ")[2].strip()
        self.board = self.log.parent / board if board else None
        self.running.append(self)

    @property
    def code(self):
        """Of the current class."""
        with closing(sqlite3.connect(self.board)) as board:
            return board.execute("SELECT code FROM classes ORDER BY rowid DESC").fetchone()[0]

    @property
    def join(self):
        return f"{self.address}/lessons?class={self.code}"

    def fetch(self, path, method="GET", **headers):
        """Sends the path exactly as written, dots and all. Adds `text` and `cookie`."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path.removeprefix(self.address), headers=headers)
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
        response.cookie = response.getheader("set-cookie", "").partition(";")[0]
        return response

    def ticket(self, teacher=False):
        """The cookie that admits a browser to the current class."""
        if not self.board:
            return ""
        given = {"Teacher_Token": self.token} if teacher else {"Class_Code": self.code}
        return self.fetch("/join", "POST", **given).cookie

    def printed(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def complaints(self):
        """All that it has printed since its welcome."""
        return self.printed().removeprefix(self.welcome)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.running.remove(self)
        self.log.with_name("stop").touch()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.last_words = self.complaints()
            self.folder.cleanup()


class Tab:
    """Speaks to the server as a page does, over Jupyter's widget protocol."""

    def __init__(self, server, path="/", origin=None, ticket=None, id=None, browser=None):
        """With the `id` of an earlier tab, it reconnects. It joins the class, unless `ticket`."""
        self.id, self.widget = id or str(uuid.uuid4()), None
        self.close_url = f"{server.address}/_solara/api/close/{self.id}?session_id={self.id}"
        ticket = server.ticket() if ticket is None else ticket
        self.cookie = f"baldwin-lab-browser={browser or self.id}; {ticket}".strip("; ")
        self.stack = ExitStack()
        self.socket = self.stack.enter_context(
            connect(
                f"ws://127.0.0.1:{server.port}/jupyter/api/kernels/{self.id}/channels"
                f"?session_id={self.id}",
                origin=origin or server.address,
                additional_headers={"Cookie": self.cookie},
                max_size=None,
                proxy=None,
                open_timeout=60,
            )
        )
        if path:
            self.open_page(path)

    def open_page(self, path):
        self.send("comm_open", comm_id="control", target_name="solara.control", data={})
        arguments = {"path": path, "dark": False, "themes": {}}
        self.send("comm_msg", comm_id="control", data={"method": "run", "args": arguments})
        while (content := self.receive()).get("data", {}).get("method") != "finished":
            if "reply" in content.get("data", {}).get("state", {}):
                self.widget = content["comm_id"]

    def send(self, message_type, **content):
        header = {"msg_type": message_type, "msg_id": str(uuid.uuid4()), "session": self.id}
        message = {"header": header, "content": content, "channel": "shell", "buffers": []}
        self.socket.send(json.dumps(message | {"metadata": {}, "parent_header": {}}))

    def receive(self):
        return json.loads(self.socket.recv(60))["content"]

    def tell_widget(self, content):
        self.send("comm_msg", comm_id=self.widget, data={"method": "custom", "content": content})

    def ask(self, name, /, *, hurry=False, **arguments):
        """With `hurry`, as if the user clicked on something while the page waited for this."""
        request = {"id": str(uuid.uuid4()), "name": name, "arguments": arguments}
        self.tell_widget({"event": "request", "data": request})
        if hurry:
            self.tell_widget({"event": "request", "data": "hurry"})
        while True:
            reply = json.loads(self.receive().get("data", {}).get("state", {}).get("reply", "{}"))
            if reply.get("id") == request["id"]:
                break
        if "wait" in reply:
            time.sleep(reply["wait"])
            return self.ask(name, **arguments)
        return reply

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stack.close()


def ask(page, name, /, **arguments):
    """A command to a page's Python side, with no server between, which must succeed."""
    answer = page.answer(name, arguments)
    assert not answer.get("error"), answer["error"]
    return json.loads(json.dumps(answer, allow_nan=False))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
