"""The class code, and who gets a tab when the server is full."""

import asyncio
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from baldwin_lab.server.classroom.board import Board
from baldwin_lab.server.hosting import admission
from tests.server.harness import NO_GOODBYE, Tab, wait_until
from tests.server.pages import button


@pytest.fixture
def open_tab(small):
    """Opens tabs on the small server, and closes them after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Tab(small, *arguments, **options))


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
    def restarted(running):
        running.board.file.close()
        return admission.Admission(Board(tmp_path / "board"), "", https=False)

    door = admission.Admission(Board(tmp_path / "board"), "", https=False)
    student, teacher = door.student_ticket, door.teacher_ticket
    door = restarted(door)
    assert door.accepts(student)
    door.board.new_class()
    door = restarted(door)
    assert (door.accepts(student), door.accepts(teacher)) == (False, True)


def test_a_new_class_stops_the_last_ones_tabs_but_not_the_teachers(small, open_tab):
    old_ticket = small.ticket()
    student, teacher = open_tab(ticket=old_ticket), open_tab(ticket=old_ticket)
    small.fetch("/join", "POST", Teacher_Token=small.token, Cookie=teacher.cookie)
    small.start_new_class()
    assert "A new class has started" in stop_reason(student)
    assert "frame" in teacher.ask("open", link="population_size=10")
    assert "A new class has started" in small.fetch("/lessons", Cookie=old_ticket).text
    with pytest.raises(InvalidStatus):
        Tab(small, ticket=old_ticket)


def test_a_full_server_refuses_politely_until_a_tab_closes(small, open_tab):
    tabs = [open_tab() for _ in range(3)]
    refused = small.fetch("/lessons", Cookie=small.ticket())
    assert (refused.status, "Sorry, the lab is full" in refused.text) == (503, True)
    with pytest.raises(InvalidStatus):
        Tab(small)
    tabs[0].socket.close()
    wait_until(lambda: small.fetch("/lessons", Cookie=small.ticket()).status == 200)


def test_the_longest_idle_tab_gives_way_but_never_the_teachers(small, open_tab):
    teacher = open_tab(ticket=small.ticket(teacher=True))
    busy, idle = open_tab(), open_tab()
    small.let_seconds_pass(61)
    busy.ask("open", link="population_size=10")
    newcomer = open_tab()
    assert "this tab was idle" in stop_reason(idle)
    with pytest.raises(InvalidStatus):
        Tab(small)
    small.let_seconds_pass(1)
    newcomer.ask("open", link="population_size=10")
    open_tab(ticket=small.ticket(teacher=True))  # a teacher always gets in
    assert "its place went" in stop_reason(busy)
    assert "frame" in teacher.ask("open", link="population_size=10")


def test_a_page_that_is_on_a_screen_keeps_its_place_however_slowly_it_is_read(small, visit):
    pages = [visit("about:blank") for _ in range(2)]
    for page in pages:
        name, value = small.ticket().split("=")
        page.context.add_cookies([{"name": name, "value": value, "url": small.address}])
        page.clock.install()
        page.goto(f"{small.address}/lessons#1")
        expect(page.locator(".reading-page")).to_be_visible()
    pages[1].evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    with Tab(small) as busy:
        small.let_seconds_pass(61)
        busy.ask("open", link="population_size=10")
        for page in pages:
            page.clock.fast_forward(61_000)
        wait_until(lambda: sum(tab.last_used == 61 for tab in small.tabs.open.values()) == 2)
        with Tab(small):
            expect(pages[1].get_by_role("alert")).to_contain_text("its place went")
            assert small.fetch("/lessons", Cookie=small.ticket()).status == 503


def test_a_tab_that_vanished_gives_way_before_an_idle_one(small, open_tab):
    idle, vanished, also_idle = open_tab(), open_tab(), open_tab()
    vanished.socket.close(NO_GOODBYE)
    wait_until(lambda: small.connected() == 2)
    small.let_seconds_pass(61)
    open_tab()
    for tab in (idle, also_idle):
        assert "frame" in tab.ask("open", link="population_size=10")


def test_a_playing_tab_waits_its_turn_unless_a_click_hurries_it(small, open_tab):
    small.tabs.turns.queue.append(None)  # so busy that no turn ever comes
    tab = open_tab()
    tab.ask("open", link="population_size=10")
    tab.ask("step")
    assert tab.ask("step", hurry=True)["frame"]["generation"] == 2
    tab.send("step")
    assert "frame" in open_tab().ask("open", link="population_size=10")  # a newcomer goes first
    with pytest.raises(TimeoutError):
        tab.socket.recv(0)


def test_a_browser_keeps_its_id_and_each_of_its_pages_learns_it(small, open_tab):
    given = small.fetch("/lessons", Cookie=small.ticket())
    assert "HttpOnly; Max-Age=34560000" in given.getheader("set-cookie")
    small.start_new_class()
    renewed = small.fetch("/", Cookie=f"{small.ticket()}; {given.cookie}")
    assert renewed.getheader("set-cookie") == given.getheader("set-cookie")
    assert small.fetch("/", Cookie=small.ticket()).cookie != given.cookie

    browser = given.cookie.partition("=")[2]
    open_tab("/lessons", browser=browser)
    open_tab("/board", browser=browser, ticket=small.ticket(teacher=True))
    open_tab("/lessons", browser="x" * 65)
    visitors = [tab.page.conversation.visitor for tab in small.tabs.open.values()]
    assert visitors == [(browser, False), (browser, True), ("", False)]


def test_a_student_types_the_code_and_is_told_when_the_class_ends(small, browser):
    small.tabs.turns.queue.append(None)  # so busy that no turn ever comes
    with browser.new_context(viewport={"width": 375, "height": 667}) as context:
        page = context.new_page()
        page.goto(f"{small.address}/?seed=7&population_size=10&class=OLD")
        page.get_by_label("Class code").fill("Łódź")
        with page.expect_response("**/join"):
            button(page, "Join").click()
        expect(page.get_by_role("alert")).to_contain_text("not this class’s code")
        expect(page.get_by_label("Class code")).to_be_focused()
        page.get_by_label("Class code").fill(f" {small.code.lower()} ")
        button(page, "Join").click()
        expect(button(page, "Step")).to_be_enabled()
        assert "seed=7" in page.url and "class=" not in page.url
        for _ in range(3):  # the second waits for its turn, until the third hurries it
            button(page, "Step").click()
        expect(page.locator(".generation")).to_contain_text("Generation 2 of")

        small.start_new_class()
        button(page, "Reset").click()
        expect(page.locator("#lab-notice")).to_contain_text("A new class has started")
        expect(page.get_by_role("button")).to_have_text(["Reload"])  # and none behind it
        button(page, "Reload").click()
        expect(page.get_by_label("Class code")).to_be_visible()
        # The teacher's link, pasted into a tab that shows the form.
        page.goto(f"{small.address}/board")
        page.goto(f"{small.address}/board#teacher={small.token}")
        expect(page.get_by_role("link", name="Class board")).to_be_visible()
