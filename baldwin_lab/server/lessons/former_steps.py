"""The shipped steps of version 0.1.0, by which browsers' saved answers of format 1 are read.

Those name a step by its key, and the student's place by position. Some steps have moved or been
corrected since. Their titles, and the meaning of each choice, have stayed.
"""

from baldwin_lab.server.lessons.lesson import Lesson
from baldwin_lab.server.lessons.reading import SHIPPED

FORMER_LESSONS = [
    {"0eedf97ac759": "Find it yourself", "8469e8ba9d57": "Let evolution try"},
    {
        "1a8caf9adc82": "Born nearly right",
        "5d2b62c45436": "The hill",
        "970530cedc54": "Learners beside non-learners",
    },
    {
        "e6257adcf09a": "One agent and its child",
        "2ab52c34f2de": "Innate and learned",
        "ac8f100d7457": "What if Lamarck were right?",
        "5de3a4a8c978": "Will the last ? go?",
    },
    {
        "78921ecb2a5b": "Guess or copy?",
        "1ea049610858": "Now the target moves",
        "49af663f0074": "Rogers' model",
    },
    {
        "b8d232c7bfe8": "A rule for copying",
        "458198a72777": "Three ways to live",
        "385f192ef0c2": "Which rule evolves?",
    },
    {
        "fbf39935e335": "What K does",
        "34a7342d384c": "Learning and diversity",
        "51ac6f64cb02": "A world that will not hold still",
    },
]


def former_keys(lessons: list[Lesson]) -> list[list[tuple[str, str]]]:
    """For each lesson and step in its former position: its key then, and its key now."""
    shipped, own = lessons[: len(SHIPPED)], lessons[len(SHIPPED) :]
    now = {step.title: step.key for lesson in shipped for step in lesson.step}
    return [
        *([(key, now[title]) for key, title in steps.items()] for steps in FORMER_LESSONS),
        *([(step.key.partition("-")[0], step.key) for step in lesson.step] for lesson in own),
    ]
