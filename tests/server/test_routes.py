"""What a visitor on the network can and cannot get from a real server."""

import gzip
import http.client
import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from baldwin_lab.server import rpc
from baldwin_lab.server.config import Site
from baldwin_lab.server.limits import IN_CLASS, MAX_MESSAGE_BYTES
from tests.server.harness import Tab


def fetch(server, path, **headers):
    response = server.fetch(path, Cookie=server.ticket(), **headers)
    return response.status, response.text


def test_the_start_is_one_line(server):
    assert server.welcome.endswith(f"\nBaldwin Lab is at {server.address} (Ctrl-C stops it).\n")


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


def test_a_last_slash_is_forgiven(server):
    assert server.fetch("/lessons/?a=1").getheader("location") == "../lessons?a=1"


def test_a_script_is_sent_compressed_and_then_not_again(server):
    path = "/_solara/cdn/requirejs@2.3.6/require.js"
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers={"Accept-Encoding": "gzip, br"})
        response = connection.getresponse()
        assert gzip.decompress(response.read()).decode() == server.fetch(path).text
    again = server.fetch(path, Accept_Encoding="gzip", If_None_Match=response.getheader("etag"))
    assert again.status == 304


def test_the_widget_protocol_cannot_be_used_to_run_code(classroom, tmp_path):
    made = tmp_path / "made"
    # If it got this far, ipyvue would call this with these arguments, and make the file.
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
        later = "landscape=nk&population_size=100&trials=1&interventions=5:trials=20000"
        assert "trials can be at most 10,000" in tab.ask("open", link=later)["error"]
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


@pytest.mark.parametrize("says_so", [False, True])
def test_leaving_during_play_prints_nothing(server, says_so):
    for _ in range(5):
        with Tab(server) as tab:
            tab.ask("open", link="generations=5000")
            request = {"id": "1", "name": "advance", "arguments": {"generations": 100}}
            for _ in range(5):
                tab.tell_widget({"event": "request", "data": request})
            if says_so:
                server.fetch(tab.close_url, "POST")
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


def test_a_fault_in_a_command_is_answered_and_printed(capsys):
    class Faulty(rpc.Conversation):
        @rpc.command
        def divide(self) -> rpc.Answer:
            return {"share": 1 / 0}

    assert "failed" in rpc.RateLimiter(Faulty(Site())).answer("divide", {})["error"]
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_tab_that_reconnects_keeps_its_run_and_replaces_its_old_socket(server):
    with Tab(server) as old:
        old.ask("open", link="seed=1&population_size=10")
        old.ask("step")
        with pytest.raises(InvalidStatus):
            Tab(server, path=None, id=old.id, browser="another")
        with Tab(server, path=None, id=old.id) as new:
            new.widget = old.widget
            with pytest.raises(ConnectionClosed):
                old.ask("step")
            assert new.ask("step")["frame"]["generation"] == 2
    assert server.complaints() == ""
