"""Reading lesson files. Each is checked whole, and a mistake is named with its place."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from baldwin_lab.errors import InputError, quote, suggest
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.lessons.lesson import FORMAT, Choice, Lesson, Step
from baldwin_lab.server.lessons.measures import terms
from baldwin_lab.server.lessons.rehearsal import rehearse
from baldwin_lab.server.lessons.wording import PLACEHOLDER
from baldwin_lab.server.limits import IN_CLASS
from baldwin_lab.server.watch.charts import charts
from baldwin_lab.server.watch.scenario import LETTERS
from baldwin_lab.toml_files import read_toml

SHIPPED = sorted((Path(__file__).parent / "texts").glob("*.toml"))

MODEL_KEYS = {"preset", "set", "populations", "show", "charts"}
ACTIVITY_KEYS = {"run": MODEL_KEYS | {"numbers"}, "family": MODEL_KEYS, "guess": {"open_loci"}}


def read_lessons(files: Sequence[Path], own: OwnCode) -> list[Lesson]:
    """The shipped lessons, which the tests check, and then the lecturer's."""
    shipped = [Lesson.model_validate(read_toml(file)) for file in SHIPPED]
    return shipped + [read_lesson(file, own) for file in files]


def read_lesson(file: Path, own: OwnCode) -> Lesson:
    content = read_toml(file)
    with _at(str(file)):
        lesson = _parse(content)
        for number, step in enumerate(lesson.step, start=1):
            with _at(f"step {number}"):
                _check(step, own)
    return lesson


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _parse(content: dict[str, Any]) -> Lesson:
    if isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise InputError(f"format: {content['format']} needs a newer Baldwin Lab.")
    try:
        return Lesson.model_validate(content)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the better thing to name.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    path = fault["loc"]
    place = "".join(f" {part + 1}" if isinstance(part, int) else f": {part}" for part in path)[2:]
    if fault["type"] == "extra_forbidden":
        keys = {1: Lesson.model_fields, 3: Step.model_fields, 5: Choice.model_fields}[len(path)]
        raise InputError(f"{place}: there is no such key. {suggest(path[-1], keys)}")
    if fault["type"] == "missing":
        raise InputError(f"{place} is missing.")
    raise InputError(f"{place}: {fault['msg']}. It is {quote(fault['input'])}.")


def _check(step: Step, own: OwnCode) -> None:
    optional = set().union(*ACTIVITY_KEYS.values())
    for key in sorted(step.model_fields_set & optional - ACTIVITY_KEYS.get(step.activity, set())):
        raise InputError(f"{key} has no meaning for the activity {step.activity}.")
    _check_choices(step.choice)
    if step.plays_model:
        _check_run(step, own)
    numbers = rehearse(step, 0, own)
    for name, value in numbers.items():
        if math.isnan(value):
            raise InputError(f"numbers: {name}: this run does not record that statistic.")
    if not numbers:
        raise InputError("numbers is missing.")
    used = [("measure", step.measure)] + [
        (key, match[1])
        for key in ("explanation", "unusual")
        for match in PLACEHOLDER.finditer(getattr(step, key))
    ]
    for key, name in used:
        if name not in numbers:
            raise InputError(f"{key}: there is no number {quote(name)}. {suggest(name, numbers)}")
    for key in ("explanation", "unusual"):
        if stray := re.search(r"\{[^\n}]*\}?", PLACEHOLDER.sub("", getattr(step, key))):
            raise InputError(f"{key}: write {{name}} or {{name%}}, not {quote(stray[0])}.")
    if PLACEHOLDER.search(" ".join([step.text, step.question, *(c.text for c in step.choice)])):
        raise InputError("a {number} is known only after the run, so it belongs in explanation.")


def _check_choices(choices: list[Choice]) -> None:
    bound = -math.inf
    for number, choice in enumerate(choices[:-1], start=1):
        if choice.below is None or choice.below <= bound:
            raise InputError(f"choice {number}: needs a `below` that is above any before it.")
        bound = choice.below
    if choices[-1].below is not None:
        raise InputError(f"choice {len(choices)}: the last takes all the rest, so has no `below`.")
    if sum(choice.usual is not None for choice in choices) != 1:
        raise InputError("exactly one choice needs `usual`, the share of runs that end that way.")


def _check_run(step: Step, own: OwnCode) -> None:
    populations = step.scenario(0).resolve(own)
    for p in populations:
        IN_CLASS.check(p)
    if step.activity == "family" and populations[0].generations == 0:
        raise InputError("a family needs generations of 1 or more.")
    for name in step.charts:
        if name not in (available := charts(populations)):
            raise InputError(f"charts: this run has no {quote(name)}. {suggest(name, available)}")
    last = populations[0].generations
    for name, measure in step.numbers.items():
        with _at(f"numbers: {name}"):
            for term in terms(measure):
                if term.population >= len(populations):
                    raise InputError(f"there is no population {LETTERS[term.population]}.")
                if not term.start <= (last if term.end is None else term.end) <= last:
                    raise InputError(f"from and to must be in order, and at most {last}.")
