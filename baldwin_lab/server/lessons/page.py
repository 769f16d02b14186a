"""The Lessons page. The browser keeps the student's seed and place; this plays one step."""

import math
from typing import Annotated, Any

from pydantic import Field, NonNegativeInt

from baldwin_lab.errors import InputError
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.seeds import check_seed, draw_seed
from baldwin_lab.server.classroom.board import (
    MAX_CURVE_POINTS,
    MAX_REASON_LENGTH,
    Board,
    BoardError,
    Result,
)
from baldwin_lab.server.lessons.game import NeedleGame
from baldwin_lab.server.lessons.lesson import Lesson, Step
from baldwin_lab.server.lessons.measures import read_off, terms
from baldwin_lab.server.lessons.pictures import PICTURES
from baldwin_lab.server.lessons.wording import to_html
from baldwin_lab.server.rpc import Answer, command
from baldwin_lab.server.watch.links import to_link
from baldwin_lab.server.watch.names import population_names
from baldwin_lab.server.watch.playback import Place, Playback


class LessonPage(Playback):
    lesson: Lesson
    student: int
    entered: Step | None = None
    game: NeedleGame | None = None
    prediction: int | None = None
    reason = ""
    board: Board | None = None

    @property
    def predicted(self) -> Step:
        """The step, once the student has committed to a prediction."""
        if self.entered is None or self.prediction is None:
            raise InputError("Make your prediction first.")
        return self.entered

    @command
    def contents(self) -> Answer:
        lessons = [
            lesson.model_dump(include={"title", "summary", "minutes"})
            | {"steps": [{"key": step.key, "title": step.title} for step in lesson.step]}
            for lesson in self.site.lessons
        ]
        return {"lessons": lessons, "newSeed": draw_seed(), "classroom": bool(self.site.board)}

    @command
    def enter(self, lesson: NonNegativeInt, step: NonNegativeInt, student: int) -> Answer:
        if lesson >= len(self.site.lessons) or step >= len(self.site.lessons[lesson].step):
            raise InputError("There is no such step.")
        self.student, self.lesson = check_seed(student), self.site.lessons[lesson]
        self.entered = entered = self.lesson.step[step]
        self.prediction = self.started = self.game = None
        seed = entered.seed_for(student)
        view = entered.model_dump(include={"title", "question", "activity", "charts", "show"})
        view |= {"html": to_html(entered.text), "choices": [each.text for each in entered.choice]}
        if entered.plays_model:
            self.show, self.sort = entered.show, "fitness"
            scenario = entered.scenario(seed)
            return {"step": view | {"link": to_link(scenario)}, **self.start(scenario)}
        if entered.activity == "guess":
            self.game = NeedleGame(entered.open_loci, seed)
            return {"step": view, "game": self.game.view()}
        return {"step": view}

    @command
    def predict(
        self,
        choice: NonNegativeInt,
        reason: Annotated[str, Field(max_length=MAX_REASON_LENGTH)],
        again: bool = False,
    ) -> Answer:
        """`again` marks a step that was finished before, which must not refill a cleared board."""
        if self.entered is None or choice >= len(self.entered.choice):
            raise InputError("There is no such choice.")
        if self.prediction is None:
            self.prediction, self.reason = choice, " ".join(reason.split())
            self.board = None if again else self.site.board
        if self.entered.activity in PICTURES:
            picture = PICTURES[self.entered.activity](self.entered.seed_for(self.student))
            return {"figure": picture.figure, **self.conclude(picture.numbers)}
        return self.post()

    @command
    def guess(self, phenotype: str | None) -> Answer:
        """One guess, or with None all the rest at random."""
        if not self.predicted or self.game is None:
            raise InputError("This step has nothing to guess.")
        if phenotype is None:
            self.game.guess_blindly()
        else:
            self.game.guess(phenotype)
        ending = self.conclude(self.game.numbers()) if self.game.over else {}
        return {"game": self.game.view(), **ending}

    @command
    def follow_child(self, population: Place, generation: int, row: NonNegativeInt) -> Answer:
        answer = super().follow_child(population, generation, row)
        if self.predicted.activity != "family" or "life" not in answer:
            return answer
        if not answer["life"]["legacy"]["learned"]:
            hint = "This child got no locus that a parent had learned. Pick a fitter agent."
            return answer | {"error": hint}
        return answer | self.conclude(answer["life"]["legacy"])

    def live_until(self, generation: int) -> Answer:
        step = self.predicted
        answer = super().live_until(generation)
        if step.activity == "run" and self.simulation.generation == self.populations[0].generations:
            answer |= self.conclude(read_off(step.numbers, self.simulation.tables()))
        return answer

    def conclude(self, numbers: dict[str, float]) -> Answer:
        """Say what happened and why, and put it on the class board."""
        step = self.predicted
        happened = step.outcome(numbers[step.measure])
        outcome = {"choice": happened, "html": to_html(step.explanation, numbers), "unusual": ""}
        if happened != step.usual_choice:
            usual = step.choice[step.usual_choice]
            often = min(99, round(100 * (usual.usual or 0)))
            notice = f"**Yours is an unusual run.** About {often} runs in 100 end this way:"
            outcome["unusual"] = to_html(f"{notice} “{usual.text}” {step.unusual}", numbers)
        return {"outcome": outcome, **self.post(numbers[step.measure])}

    def post(self, value: float | None = None) -> Answer:
        """Put the prediction on the board, and the measure's value if it is known yet."""
        step, board = self.predicted, self.board
        if board is None or self.prediction is None:
            return {}
        result = None
        if value is not None:
            curves: Any = self.curves(step) if step.activity == "run" else []
            result = Result(step.outcome(value), value, curves)
        try:
            board.record(
                step.key, self.wording(step), self.student, self.prediction, self.reason, result
            )
        except BoardError as error:  # the lesson goes on
            return {"error": str(error)}
        return {}

    def wording(self, step: Step) -> dict[str, Any]:
        """What the board needs in order to show this step's answers."""
        wording = step.model_dump(include={"title", "question", "measure"}) | {
            "lesson": self.lesson.title,
            "choices": [choice.text for choice in step.choice],
            "populations": [],
        }
        if step.activity == "run":
            wording |= {
                "column": _plotted(step),
                "label": COLUMNS[_plotted(step)],
                "populations": population_names(self.populations),
                "generations": self.curve_generations(),
            }
        return wording

    def curve_generations(self) -> list[int]:
        last = self.populations[0].generations
        return [*range(0, last, max(1, math.ceil(last / MAX_CURVE_POINTS))), last]

    def curves(self, step: Step) -> list[list[float]]:
        columns = [table[_plotted(step)].astype(float) for table in self.simulation.tables()]
        # A population that does not record the statistic has no curve.
        return [each[self.curve_generations()].dropna().round(4).tolist() for each in columns]


def _plotted(step: Step) -> str:
    """The board plots the statistic that decides the step."""
    return terms(step.numbers[step.measure])[0].column
