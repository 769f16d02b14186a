"""The figures' text alternatives in Chromium: on the Sweep page, and in both kinds of report."""

from playwright.sync_api import expect

from baldwin_lab.batch.papers.reproduction import reproduce
from tests.server.pages import button, download
from tests.server.test_accessibility import faults_of, open_document


def unfold_all(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true; })")


def first_values(page):
    """Unfolded by keyboard."""
    table = page.locator("details:has-text('The values of this figure') table").first
    expect(table).to_be_hidden()
    page.get_by_text("The values of this figure").first.press("Enter")
    expect(table).to_be_visible()
    return table.locator("th, td").all_inner_texts()


def test_the_sweep_page_and_its_report_tell_what_the_figure_shows(server, visit):
    page = visit(f"{server.address}/sweep")
    page.get_by_label("Runs of each").fill("2")
    button(page, "Run the sweep").click()
    legend = "Legend: learner = individual; learner = mixed; learner = strategic"
    expect(page.get_by_alt_text(legend)).to_be_visible(timeout=120_000)
    values = first_values(page)
    assert {"Highest", "learner=mixed"} <= set(values)
    assert faults_of(page) == []

    report = open_document(visit, download(page, "Report (HTML)").decode())
    expect(report.get_by_alt_text(legend)).to_be_visible()
    assert first_values(report) == values
    unfold_all(report)
    assert faults_of(report) == []


def test_the_report_on_the_papers_meets_the_rules(visit, tmp_path):
    reproduce(["hinton-nowlan"], tmp_path, runs=2, jobs=1)
    report = open_document(visit, (tmp_path / "report.html").read_text("utf-8"))
    expect(report.get_by_alt_text("Vertical axis: Share of the alleles")).to_be_visible()
    assert "undecided (?)" in first_values(report)
    unfold_all(report)
    assert faults_of(report) == []
