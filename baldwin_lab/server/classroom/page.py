"""The page for the projector. The class may look; the rest is for the teacher."""

from functools import cached_property
from typing import Annotated, NotRequired, TypedDict

from pydantic import Field

from baldwin_lab.errors import InputError
from baldwin_lab.server.classroom.board import STUDENT_NUMBERS, Board
from baldwin_lab.server.classroom.joining import join_link, qr_code
from baldwin_lab.server.classroom.records import AnsweredStep, ClassSummary, Entry, Switches
from baldwin_lab.server.classroom.site import Site
from baldwin_lab.server.classroom.steps import ClassSteps
from baldwin_lab.server.colours import SPARE, Marker, marker
from baldwin_lab.server.course.answers import Curve
from baldwin_lab.server.course.spread import Spread, spread
from baldwin_lab.server.course.wording import to_html
from baldwin_lab.server.rpc import Conversation, Done, Typed, command
from baldwin_lab.server.run.views.kinds import KindMarkers

StudentNumber = Annotated[int, Field(ge=1, lt=STUDENT_NUMBERS.stop)]


class ListedStep(TypedDict):
    key: str
    number: str
    lesson: str
    title: str
    students: int


class ShownEntry(TypedDict):
    prediction: int
    outcome: int | None
    finished: bool
    curves: list[Curve]
    number: NotRequired[int]  # these two only for the teacher
    reason: NotRequired[str]


class Solution(TypedDict):
    correct: int
    feedback: list[str]  # HTML for each choice, if the lesson is still served


class ShownStep(AnsweredStep):
    case: str  # HTML, without which a check's question cannot be understood
    markers: list[Marker]  # of the populations
    entries: list[ShownEntry]
    response: list[Spread]  # for each value that is dealt out
    waiting: int  # students whom the teacher holds here
    isHidden: bool  # then the outcomes are left out
    solution: Solution | None  # of a check


class BoardView(TypedDict):
    teacher: bool
    switches: Switches
    problem: str  # with the board's file; only for the teacher
    code: str  # of the current class
    classes: list[ClassSummary]  # only for the teacher
    identity: str  # of the class whose steps these are
    steps: list[ListedStep]
    shown: ShownStep | None


class Join(TypedDict):
    address: str
    qr: str


class Joins(TypedDict):
    joins: list[Join]  # one for each network


class BoardPage(Conversation):
    site: Site

    last_look: tuple[object, ...] = ()

    @property
    def board(self) -> Board:
        assert self.site.board is not None  # the page exists only in a classroom
        return self.site.board

    @cached_property
    def steps(self) -> ClassSteps:
        return ClassSteps(self.site, self.board)

    @command
    def look(self, key: Typed | None, identity: Typed | None = None) -> BoardView | Done:
        """The step with this key, or else the busiest. Nothing, if nothing has changed.

        The teacher may name a class by its identity. One that has been deleted has no steps.
        """
        board, teacher = self.board, self.visitor.is_teacher
        this_look = (board.version, key, identity)
        if this_look == self.last_look:
            return Done()
        if identity is None or not teacher:
            identity = board.identity
        steps = {step["key"]: step for step in self.steps.numbered(identity)}
        if key not in steps:
            key = board.busiest_step(identity)
        view: BoardView = {
            "teacher": teacher,
            "switches": board.switches(),
            "problem": board.problem() if teacher else "",
            "code": board.code,
            "classes": board.classes() if teacher else [],
            "identity": identity,
            "steps": [_listed(step) for step in steps.values()],
            "shown": self.results(identity, steps[key], teacher) if key else None,
        }
        self.last_look = this_look
        return view

    @command
    def joins(self) -> Joins:
        links = [join_link(address, self.board.code) for address in self.site.join_addresses]
        return {"joins": [{"address": link, "qr": qr_code(link)} for link in links]}

    @command
    def hold(self, on: bool) -> Done:
        self.require_teacher()
        self.board.hold(on)
        return {}

    @command
    def hide_outcomes(self, on: bool) -> Done:
        self.require_teacher()
        self.board.hide_outcomes(on)
        return {}

    # Another tab may have changed the board. So each command below says what its tab showed.

    @command
    def new_class(self, after: Typed) -> Done:
        """End the class whose identity is `after`, and no other."""
        self.require_teacher()
        if after != self.board.identity:
            raise InputError("A new class has already been started.")
        self.board.new_class()
        return {}

    @command
    def clear(self, identity: Typed, answers: int) -> Done:
        """Delete a class, if it holds no more than the `answers` that the teacher was told of."""
        self.require_teacher()
        if self.require_class(identity)["answers"] > answers:
            raise InputError("More answers have arrived since you were asked. Nothing was deleted.")
        self.board.clear(identity)
        return {}

    @command
    def remove(self, identity: Typed, key: Typed, number: StudentNumber) -> Done:
        self.require_teacher()
        self.board.remove(identity, key, number)
        return {}

    def require_teacher(self) -> None:
        if not self.visitor.is_teacher:
            raise InputError("Only the teacher's link can do that.")

    def require_class(self, identity: str) -> ClassSummary:
        found = self.board.find_class(identity)
        if found is None:
            raise InputError("That class has been deleted.")
        return found

    def results(self, identity: str, step: AnsweredStep, teacher: bool) -> ShownStep:
        entries = self.board.entries(identity, step["key"])
        waiting = sum(entry["held"] for entry in entries)
        # Students can open the board too, so what is hidden is not sent.
        is_hidden = waiting > 0 or self.board.switches()["hidesOutcomes"] or self.is_too_early(step)
        if is_hidden:
            entries = [_without_outcome(entry) for entry in entries]
        response = [
            spread(str(value), [entry["value"] for entry in entries if entry["dealt"] == place])
            for values in step["deal"].values()
            for place, value in enumerate(values)
        ]
        return {
            **step,
            "case": self.case(step),
            "markers": self.markers(step),
            "entries": [_shown(entry, teacher) for entry in entries],
            "response": response,
            "waiting": waiting,
            "isHidden": is_hidden,
            "solution": None if is_hidden else self.solution(step, entries),
        }

    def is_too_early(self, step: AnsweredStep) -> bool:
        """Whether the outcomes would tell this browser's student what their own page keeps back."""
        if self.visitor.is_teacher:
            return False
        student = self.board.student_at(self.visitor.browser)
        if "check" in step:
            return not self.board.is_past(step["key"], student)
        return self.board.must_wait(step["key"], student)

    def case(self, stored: AnsweredStep) -> str:
        step = self.steps.served(stored)
        return to_html(step.text) if step and step.is_check else ""

    def markers(self, stored: AnsweredStep) -> list[Marker]:
        """Those in which students see the populations, if the step is still served."""
        step = self.steps.served(stored)
        if step is None or step.activity != "run":
            return [marker(colour) for colour in SPARE]
        return KindMarkers(step.scenario(0).drafts(self.site.own)).populations

    def solution(self, step: AnsweredStep, entries: list[Entry]) -> Solution | None:
        correct, served = self.steps.correct_choice(step, entries), self.steps.served(step)
        if correct is None:
            return None
        feedback = [to_html(choice.feedback) for choice in served.choice] if served else []
        return {"correct": correct, "feedback": feedback}


def _listed(step: AnsweredStep) -> ListedStep:
    return {
        "key": step["key"],
        "number": step["number"],
        "lesson": step["lesson"],
        "title": step["title"],
        "students": step["students"],
    }


def _without_outcome(entry: Entry) -> Entry:
    return entry | {"outcome": None, "value": None, "curves": []}


def _shown(entry: Entry, teacher: bool) -> ShownEntry:
    shown: ShownEntry = {
        "prediction": entry["prediction"],
        "outcome": entry["outcome"],
        "finished": entry["finished"],
        "curves": entry["curves"],
    }
    if teacher:  # nobody has read what students typed, so it is not for everyone's screen
        shown["number"], shown["reason"] = entry["number"], entry["reason"]
    return shown
