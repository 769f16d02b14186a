"""What a visitor on the network can and cannot get from a real server."""

import http.client
import json
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from baldwin_lab.server import rpc
from baldwin_lab.server.limits import IN_CLASS, MAX_MESSAGE_BYTES, MAX_TABS
from tests.server.harness import Server, Tab


def fetch(server, path, method="GET", **headers):
    """Sends the path exactly as written, dots and all."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path.removeprefix(server.address), headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode(errors="replace")


def test_the_start_is_one_line_and_a_busy_port_is_one_more(server):
    assert server.welcome == f"Baldwin Lab is at {server.address} (Ctrl-C stops it).\n"
    second = ["-c", "from baldwin_lab.cli import main; main()", "serve", "--port", str(server.port)]
    refused = subprocess.run([sys.executable, *second], capture_output=True, text=True, timeout=60)
    assert refused.returncode == 2
    assert refused.stderr.count("\n") == 1
    assert f"port {server.port}: Address already in use" in refused.stderr


def test_the_server_ignores_another_virtual_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path))
    with Server() as server, Tab(server):
        pass
    assert server.welcome.count("\n") == 1 and server.last_words == ""


def test_each_mode_has_only_its_own_pages(server, classroom):
    for running, present, absent in ((server, "/sweep", "/board"), (classroom, "/board", "/sweep")):
        assert [fetch(running, path)[0] for path in ("/", "/lessons", present)] == [200] * 3
        assert fetch(running, absent)[0] == 404
        with Tab(running, absent) as tab:
            assert tab.widget is None


@pytest.mark.parametrize(
    "path",
    [
        "/resourcez",
        "/readyz",
        "/static/public/",
        "/class-board.sqlite",
        "/_solara/cdn/left-pad@1.3.0/index.js",  # Solara's own route would fetch this
        "/_solara/cdn/../../../pyvenv.cfg",
        "/_solara/cdn/%2e%2e/%2e%2e/%2e%2e/pyvenv.cfg",
        "/static/../starlette.py",
        "/static/assets/..%2fstarlette.py",
        "/jupyter/nbextensions/jupyter-vue/../../../../pyvenv.cfg",
        "/jupyter/nbextensions/jupyter-js-widgets/extension.js",
    ],
)
def test_nothing_is_served_but_the_pages_and_their_assets(classroom, path):
    assert fetch(classroom, path)[0] == 404
    assert classroom.complaints() == ""


def test_a_request_cannot_change_the_page_for_others(classroom):
    _, page = fetch(classroom, "/?x=<marker>", **{"X-Script-Name": "/marker"})
    assert "marker" not in page
    assert fetch(classroom, "/")[1] == page
    assert classroom.token not in page + fetch(classroom, "/board")[1]


def test_another_site_cannot_use_a_local_server(server):
    assert fetch(server, "/", Host="elsewhere.invalid")[0] == 400
    with pytest.raises(InvalidStatus):
        Tab(server, origin="http://elsewhere.invalid")


def test_the_widget_protocol_cannot_be_used_to_run_code(classroom, tmp_path):
    made = tmp_path / "made"
    # Without the gate, ipyvue calls this with these arguments, and the file appears.
    call = {"create_widget": ["sys", "mark"], "id": "x", "props": {"at": str(made)}}
    with Tab(classroom) as tab:
        tab.tell_widget(call)
        tab.tell_widget(call | {"event": "request", "data": {}})
        tab.send("comm_open", comm_id="new", target_name="jupyter.widget", data={"state": {}})
        tab.send("comm_msg", comm_id=tab.widget, data={"method": "update", "state": {"events": 1}})
        for junk in ("", "[]", "[" * 20_000, b"\0", json.dumps({"header": {}})):
            tab.socket.send(junk)
        assert tab.ask("open", link="seed=1")["frame"]["generation"] == 0
    assert not made.exists()
    assert classroom.complaints() == ""


def test_a_huge_message_or_run_is_refused(classroom):
    with Tab(classroom) as tab:
        assert "at most 2,000" in tab.ask("open", link="population_size=5000")["error"]
        assert "at most 2,000" in tab.ask("edit", name="generations", value="2001")["error"]
        with pytest.raises(ConnectionClosed):
            tab.ask("open", link="x" * MAX_MESSAGE_BYTES)


def test_a_tab_that_asks_for_more_than_its_share_is_told_to_wait(monkeypatch):
    clock = {"now": 0.0, "worked": 0.0}

    def work(name, arguments):
        clock["now"] += 0.05
        clock["worked"] += 0.05
        return {}

    fake_time = SimpleNamespace(monotonic=lambda: clock["now"], thread_time=lambda: clock["worked"])
    monkeypatch.setattr(rpc, "time", fake_time)
    limiter = rpc.RateLimiter(SimpleNamespace(answer=work, site=SimpleNamespace(limits=IN_CLASS)))
    while clock["now"] < 1000:
        wait = limiter.answer("advance", {}).get("wait", 0)
        clock["now"] += wait + 1e-6
    assert clock["worked"] == pytest.approx(100, abs=1)


@pytest.mark.parametrize("goodbye", [False, True])
def test_leaving_during_play_prints_nothing(server, goodbye):
    for _ in range(5):
        with Tab(server) as tab:
            tab.ask("open", link="generations=5000")
            request = {"id": "1", "name": "advance", "arguments": {"generations": 100}}
            for _ in range(5):
                tab.tell_widget({"event": "request", "data": request})
            if goodbye:
                fetch(server, tab.goodbye, "POST")
    with Tab(server):
        assert server.complaints() == ""


def test_tabs_do_not_touch_each_others_runs(server):
    with Tab(server) as one, Tab(server) as other, Tab(server) as alone:
        for tab in (one, other, alone):
            tab.ask("open", link="preset=le2018&seed=4&learner=Sceptic&population_size=100")
        for _ in range(5):
            one.ask("step")
            other.ask("change_world")
        for _ in range(5):
            alone.ask("step")
        assert one.ask("download")["csv"] == alone.ask("download")["csv"]
        assert one.ask("download")["csv"] != other.ask("download")["csv"]


def test_past_the_limit_a_tab_is_politely_refused_until_one_closes():
    with Server("--classroom") as server, ExitStack() as stack:
        tabs = [stack.enter_context(Tab(server, path=None)) for _ in range(MAX_TABS - 1)]
        with Tab(server) as last:
            status, page = fetch(server, "/lessons")
            assert (status, "Sorry, the lab is full" in page) == (503, True)
            with pytest.raises(InvalidStatus):
                Tab(server)
            tabs[0].open_page("/")
            assert "frame" in tabs[0].ask("open", link="")
        assert fetch(server, last.goodbye, "POST")[0] == 200
        for _ in range(100):
            if (status := fetch(server, "/lessons")[0]) == 200:
                break
            time.sleep(0.1)
        assert status == 200
