"""The class code, and who gets a tab when the server is full."""

import asyncio
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from baldwin_lab.server.classroom.board import Board
from baldwin_lab.server.hosting import admission
from tests.server.harness import Server, Tab, wait_until
from tests.server.pages import button

# Three tabs, on a clock that a test moves on by making the file "later" longer.
# It is so busy that a tab that repeats a command never gets its turn.
SMALL = """
import asyncio, types
from baldwin_lab.server import limits
from baldwin_lab.server.hosting import launch
limits.MAX_TABS = 3
os.environ.update(launch.SOLARA_SETTINGS)
os.environ.pop("VIRTUAL_ENV", None)
from baldwin_lab.server.hosting import tabs
def now():
    return os.path.getsize("later") if os.path.exists("later") else 0
tabs.time = types.SimpleNamespace(monotonic=now)
tabs.Tabs.next_turn = lambda self: asyncio.sleep(3600)
"""


@pytest.fixture(scope="module")
def small():
    with Server("--classroom", before=SMALL) as server:
        yield server
    assert server.last_words == ""


@pytest.fixture
def open_tab(small):
    """Opens tabs on the small server, and closes them after the test."""
    with ExitStack() as stack:

        def opened(path="/", **options):
            tab = stack.enter_context(Tab(small, path, **options))
            stack.callback(small.fetch, tab.close_url, "POST")
            return tab

        yield opened


def let_seconds_pass(server, seconds):
    with server.log.with_name("later").open("ab") as clock:
        clock.write(b"." * seconds)


def start_new_class(server, tab):
    code = server.code
    tab.ask("new_class", token=server.token)
    assert server.code != code


def stop_reason(tab):
    with pytest.raises(ConnectionClosed) as stopped:
        tab.ask("open", link="")
    return stopped.value.rcvd.reason


@pytest.mark.parametrize("path", ["/", "/lessons", "/board"])
def test_without_the_code_there_is_only_the_form(small, path):
    name = small.ticket().partition("=")[0]
    for ticket in ("", f"{name}={small.code}", f"{name}=\xe9"):
        page = small.fetch(path, Cookie=ticket).text
        assert "Join the class" in page and small.code not in page
        with pytest.raises(InvalidStatus):
            Tab(small, path, ticket=ticket)


def test_the_join_link_admits_and_leads_on_without_the_code(small, open_tab):
    assert f"Students join at {small.address}/lessons?class=" in small.welcome
    response = small.fetch(f"/?seed=1&class={small.code.lower()}")
    assert (response.status, response.getheader("location")) == (303, "./?seed=1")
    assert "frame" in open_tab(ticket=response.cookie).ask("open", link="population_size=10")


@pytest.mark.parametrize("code", ["", "WRONG1", "%00%ff", "%3Cb%3E"])
def test_a_wrong_code_or_token_gives_no_ticket(small, code):
    linked = small.fetch(f"/lessons?class={code}")
    assert "not this class’s code" in linked.text and linked.cookie == ""
    for header in ("Class_Code", "Teacher_Token"):
        typed = small.fetch("/join", "POST", **{header: code})
        assert (typed.status, typed.cookie) == (403, "")


def test_guesses_from_one_address_take_turns_and_lock_nobody_out(tmp_path, monkeypatch):
    board, checked, waiting = Board(tmp_path / "board"), [], []
    door = admission.Admission(board, "", https=False)

    async def wait(seconds):
        waiting.append(over := asyncio.Event())
        await over.wait()

    async def attempt(code, address, gone=False):
        async def is_disconnected():
            return gone

        request = SimpleNamespace(
            client=SimpleNamespace(host=address), is_disconnected=is_disconnected
        )
        checked.append((address, await door.is_right(code, request)))

    async def settle():
        for _ in range(20):
            await asyncio.sleep(0)

    async def scenario():
        codes = ["wrong", "wrong", board.code, board.code]
        attempts = [attempt(code, "shared") for code in codes]
        attempts.insert(1, attempt("wrong", "shared", gone=True))  # holds nobody up
        everyone = asyncio.gather(*attempts, attempt(board.code, "elsewhere"))
        await settle()
        assert checked == [("elsewhere", True)]  # not even a right guess learns so sooner
        for turn in range(2):
            assert len(waiting) == turn + 1
            waiting[turn].set()
            await settle()
        await everyone

    monkeypatch.setattr(admission, "asyncio", SimpleNamespace(sleep=wait, Lock=asyncio.Lock))
    asyncio.run(scenario())
    assert [right for _, right in checked[1:]] == [False, False, False, True, True]
    assert len(door.queues) == 0


def test_a_ticket_outlives_a_restart_but_not_its_class(tmp_path):
    def restarted():
        return admission.Admission(Board(tmp_path / "board"), "", https=False)

    first = restarted()
    student, teacher = first.student_ticket, first.teacher_ticket
    assert restarted().accepts(student)
    first.board.new_class()
    assert (restarted().accepts(student), restarted().accepts(teacher)) == (False, True)


def test_a_new_class_stops_the_last_ones_tabs_but_not_the_teachers(small, open_tab):
    old_ticket = small.ticket()
    student, teacher = open_tab(ticket=old_ticket), open_tab("/board", ticket=old_ticket)
    small.fetch("/join", "POST", Teacher_Token=small.token, Cookie=teacher.cookie)
    start_new_class(small, teacher)
    assert "A new class has started" in stop_reason(student)
    assert teacher.ask("look", key=None, token=small.token, afresh=True)["teacher"]
    assert "A new class has started" in small.fetch("/lessons", Cookie=old_ticket).text
    with pytest.raises(InvalidStatus):
        Tab(small, ticket=old_ticket)


def test_a_full_server_refuses_politely_until_a_tab_closes(small, open_tab):
    tabs = [open_tab(path=None) for _ in range(3)]
    refused = small.fetch("/lessons", Cookie=small.ticket())
    assert (refused.status, "Sorry, the lab is full" in refused.text) == (503, True)
    with pytest.raises(InvalidStatus):
        Tab(small)
    small.fetch(tabs[0].close_url, "POST")
    assert small.fetch("/lessons", Cookie=small.ticket()).status == 200


def test_the_longest_idle_tab_gives_way_but_never_the_teachers(small, open_tab):
    teacher = open_tab("/board", ticket=small.ticket(teacher=True))
    busy, idle = open_tab(), open_tab()
    let_seconds_pass(small, 61)
    busy.ask("open", link="population_size=10")
    newcomer = open_tab()
    assert "this tab was idle" in stop_reason(idle)
    with pytest.raises(InvalidStatus):
        Tab(small)
    let_seconds_pass(small, 1)
    newcomer.ask("open", link="population_size=10")
    open_tab(ticket=small.ticket(teacher=True))  # a teacher always gets in
    assert "its place went" in stop_reason(busy)
    assert teacher.ask("look", key=None, token=small.token, afresh=True)["teacher"]


def test_a_tab_that_vanished_gives_way_at_once(small, open_tab):
    tabs = [open_tab(path) for path in (None, "/", None)]
    tabs[1].socket.close()
    wait_until(lambda: small.fetch("/lessons", Cookie=small.ticket()).status == 200)
    open_tab(path=None)
    for tab in (tabs[0], tabs[2]):
        tab.open_page("/")


def test_a_playing_tab_waits_its_turn_unless_a_click_hurries_it(open_tab):
    tab = open_tab()
    tab.ask("open", link="population_size=10")
    tab.ask("step")
    assert tab.ask("step", hurry=True)["frame"]["generation"] == 2
    tab.tell_widget({"event": "request", "data": {"id": "3", "name": "step", "arguments": {}}})
    assert "frame" in open_tab().ask("open", link="population_size=10")  # a newcomer goes first
    tab.receive()  # the end of the answer before
    with pytest.raises(TimeoutError):
        tab.socket.recv(0)


def test_a_student_types_the_code_and_is_told_when_the_class_ends(small, browser, open_tab):
    with browser.new_context(viewport={"width": 375, "height": 667}) as context:
        page = context.new_page()
        page.goto(f"{small.address}/?seed=7&population_size=10&class=OLD")
        page.get_by_label("Class code").fill("Łódź")
        with page.expect_response("**/join"):
            button(page, "Join").click()
        expect(page.get_by_role("alert")).to_contain_text("not this class’s code")
        page.get_by_label("Class code").fill(f" {small.code.lower()} ")
        button(page, "Join").click()
        expect(button(page, "Step")).to_be_enabled()
        assert "seed=7" in page.url and "class=" not in page.url
        for _ in range(3):  # the second waits for its turn, until the third hurries it
            button(page, "Step").click()
        expect(page.locator(".generation")).to_contain_text("Generation 2 of")

        start_new_class(small, open_tab("/board", ticket=small.ticket(teacher=True)))
        button(page, "Reset").click()
        expect(page.locator("#lab-notice")).to_contain_text("A new class has started")
        button(page, "Reload").click()
        expect(page.get_by_label("Class code")).to_be_visible()
        # The teacher's link, pasted into a tab that shows the form.
        page.goto(f"{small.address}/board")
        page.goto(f"{small.address}/board#teacher={small.token}")
        expect(page.get_by_role("link", name="Class board")).to_be_visible()
