"""A printable worksheet for the lessons, and an answer key made by running them."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from tqdm import tqdm

from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.model.seeds import run_seed
from baldwin_lab.server.lessons.lesson import Lesson, Step
from baldwin_lab.server.lessons.rehearsal import rehearse
from baldwin_lab.server.lessons.wording import to_html


def answer_key(step: Step, runs: int, seed: int, own: OwnCode) -> dict[str, Any]:
    """How often each choice came true, and the explanation that the middle run would get."""
    results = [rehearse(step, run_seed(seed, run), own) for run in range(runs)]
    results.sort(key=lambda numbers: numbers[step.measure])
    outcomes = [step.outcome(numbers[step.measure]) for numbers in results]
    return {
        "counts": [outcomes.count(choice) for choice in range(len(step.choice))],
        "explanation": Markup(to_html(step.explanation, results[runs // 2])),
    }


def worksheet_page(lessons: list[Lesson], runs: int, seed: int, own: OwnCode) -> str:
    """One HTML page. The key starts on a sheet of its own."""
    steps = [step for lesson in lessons for step in lesson.step]
    keys = {step.key: answer_key(step, runs, seed, own) for step in tqdm(steps, disable=None)}
    loader = FileSystemLoader(Path(__file__).parent)
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("worksheet.html")
    return page.render(lessons=lessons, keys=keys, runs=runs, seed=seed)
