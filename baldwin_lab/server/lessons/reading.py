"""Reading lesson files. Each is checked whole, and every mistake is named with its place."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from baldwin_lab.errors import InputError
from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.server.lessons.checks import problems_of, remarks_on
from baldwin_lab.server.lessons.lesson import FORMAT, MAX_STEPS, Lesson, Step, separate_repeats
from baldwin_lab.server.lessons.mistakes import mistakes, move_misplaced_keys
from baldwin_lab.toml_files import read_toml

SHIPPED = sorted((Path(__file__).parent / "texts").glob("*.toml"))


def read_lessons(files: Sequence[Path], own: OwnCode) -> list[Lesson]:
    """The shipped lessons, which the tests check, and then the lecturer's."""
    lessons = [Lesson.model_validate(read_toml(file)) for file in SHIPPED]
    refusals = []
    for file in files:
        try:
            lessons.append(read_lesson(file, own))
        except InputError as error:
            refusals.append(str(error))
    if refusals:
        raise InputError("\n".join(refusals))
    return separate_repeats(lessons)


def read_lesson(file: Path, own: OwnCode) -> Lesson:
    """Refuses a lesson that cannot be taken. What merely does nothing gets a printed note."""
    content = read_toml(file)
    if isinstance(content.get("format"), int) and content["format"] > FORMAT:
        raise InputError(f"{file}: format: {content['format']} needs a newer Baldwin Lab.")
    tables = content["step"] if isinstance(content.get("step"), list) else []
    problems = []
    for number, table in enumerate(tables[:MAX_STEPS], start=1):
        found = list(move_misplaced_keys(table)) if isinstance(table, dict) else []
        with suppress(ValidationError):  # named below, with the rest of the file's form
            found += problems_of(Step.model_validate(table), own)
        problems += [f"step {number}: {problem}" for problem in found]
    try:
        lesson = Lesson.model_validate(content)
    except ValidationError as error:
        problems = [*mistakes(error), *problems]
    if problems:
        raise InputError("\n".join(f"{file}: {problem}" for problem in problems))
    for number, step in enumerate(lesson.step, start=1):
        for remark in remarks_on(step, own):
            print(f"Note: {file}: step {number}: {remark}", file=sys.stderr)
    return lesson
