"""A real server on loopback, and a tab without a browser. The benchmarks use them too."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack
from pathlib import Path

from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
PYTHON = os.environ.get("BALDWIN_LAB_PYTHON", sys.executable)  # CI also tests installed copies

# Starts the command with every way out of the machine closed, and any try at one reported.
WATCHED = """
import sys

def refuse(event, arguments):
    host = arguments[0] if event == "socket.getaddrinfo" else None
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "127.0.0.1", "localhost"):
        print("OUTSIDE REQUEST", host, flush=True)
        raise OSError

sys.mark = lambda at, **_: open(at, "w").close()  # a test asks the server to call this

sys.addaudithook(refuse)
from baldwin_lab.cli import main
main()
"""


class Server:
    """`baldwin-lab serve` with these options, on a free port unless they name one."""

    def __init__(self, *options):
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name) / "log"
        serve = ["serve", "--no-browser", "--host", "127.0.0.1", "--port", "0"]
        serve += ["--board", str(self.log.with_name("board.sqlite")), *map(str, options)]
        with self.log.open("w") as log:
            command = [PYTHON, "-c", WATCHED, *serve]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.log.parent)
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)", self.log.read_text())):
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.1)
        self.address, self.port = found[0], int(found[1])
        self.welcome = self.log.read_text()
        self.token = self.welcome.partition("#teacher=")[2][:32]

    def complaints(self):
        """All that it has printed since its welcome."""
        return self.log.read_text().removeprefix(self.welcome)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.last_words = self.complaints()
            self.folder.cleanup()


class Tab:
    """Speaks to the server as a page does, over Jupyter's widget protocol."""

    def __init__(self, server, path="/", origin=None):
        self.id, self.widget = str(uuid.uuid4()), None
        self.goodbye = f"{server.address}/_solara/api/close/{self.id}?session_id={self.id}"
        self.stack = ExitStack()
        self.socket = self.stack.enter_context(
            connect(
                f"ws://127.0.0.1:{server.port}/jupyter/api/kernels/{self.id}/channels"
                f"?session_id={self.id}",
                origin=origin or server.address,
                additional_headers={"Cookie": f"solara-session-id={self.id}"},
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

    def ask(self, name, /, **arguments):
        request = {"id": str(uuid.uuid4()), "name": name, "arguments": arguments}
        self.tell_widget({"event": "request", "data": request})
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
