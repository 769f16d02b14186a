"""A lesson's prose as HTML, with the student's own numbers filled in."""

import re

from markdown_it import MarkdownIt

from baldwin_lab.batch.analysis.intervals import percentage

PLACEHOLDER = re.compile(r"\{(\w+)(%?)\}")

# No raw HTML and no pictures: a lesson file can neither run a script nor fetch anything.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def to_html(text: str, numbers: dict[str, float] | None = None) -> str:
    def filled(match: re.Match[str]) -> str:
        assert numbers is not None
        value = numbers[match[1]]
        return percentage(value) if match[2] else as_number(value)

    return str(_MARKDOWN.render(PLACEHOLDER.sub(filled, text) if numbers else text))


def as_number(value: float) -> str:
    if value == round(value) or abs(value) >= 100:
        return f"{round(value):,}"
    return f"{value:.2f}" if abs(value) >= 1 else f"{value:.3f}"
