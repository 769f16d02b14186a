"""A student's saved work on a server, in a browser."""

from playwright.sync_api import expect

from tests.server.pages import button
from tests.server.question.test_browser_question import ask_about_trials


def test_what_is_typed_outlasts_a_reload_and_back(small, visit):
    page = visit(f"{small.address}/lessons#1.2")
    page.get_by_role("radio").nth(1).check()
    page.get_by_label("Why?").fill("not sure yet")
    page.reload()
    button(page, "Back").click()
    expect(page.get_by_label("Why?")).to_have_value("")
    page.go_back()
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    expect(page.get_by_label("Why?")).to_have_value("not sure yet")


def test_the_sheet_prints_a_students_own_question_beside_their_name(small, visit):
    page = visit(f"{small.address}/lessons#question")
    ask_about_trials(page)
    page.get_by_label("Do the runs support").fill("<b>They do.</b>\nMostly.")
    difference = page.locator(".question-report td").last.inner_text()
    page.get_by_role("button", name="All lessons").click()
    button(page, "Print my answers").click()
    page.get_by_label("Your name").fill("Łucja")
    page.emulate_media(media="print")
    answer = page.locator(".my-answers article")
    for text in ("Łucja", "B will be lower", f"B minus A: {difference}", "<b>They do.</b>"):
        expect(answer).to_contain_text(text, use_inner_text=True)
