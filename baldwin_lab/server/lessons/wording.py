"""A lesson's prose as HTML, with the student's own numbers filled in."""

import re

from markdown_it import MarkdownIt

PLACEHOLDER = re.compile(r"\{(\w+)(%?)\}")

# No raw HTML and no pictures: a lesson file can neither run a script nor fetch anything.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


def to_html(text: str, numbers: dict[str, float] | None = None) -> str:
    def filled(match: re.Match[str]) -> str:
        assert numbers is not None
        value = numbers[match[1]]
        return as_percentage(value) if match[2] else as_number(value)

    return str(_MARKDOWN.render(PLACEHOLDER.sub(filled, text) if numbers else text))


def as_number(value: float) -> str:
    if value == round(value) or abs(value) >= 100:
        return f"{round(value):,}"
    return f"{value:.2f}" if abs(value) >= 1 else f"{value:.3f}"


def as_percentage(share: float) -> str:
    """Whole percents, except where rounding would turn a few into none, or most into all."""
    text = f"{share:.0%}"
    return f"{share:.1%}" if text in ("0%", "100%") and share not in (0, 1) else text
