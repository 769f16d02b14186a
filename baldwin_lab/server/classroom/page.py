"""The page for the projector. Anyone may look; the rest needs the teacher's token."""

from typing import Any, Literal

from baldwin_lab.errors import InputError
from baldwin_lab.server.classroom.board import Board
from baldwin_lab.server.classroom.export import answers_csv, curves_csv
from baldwin_lab.server.classroom.joining import join_link, qr_code
from baldwin_lab.server.rpc import Answer, Conversation, command
from baldwin_lab.server.watch.charts import POPULATION_COLOURS


class BoardPage(Conversation):
    sent: tuple[int, str | None, bool] | None = None

    @property
    def board(self) -> Board:
        assert self.site.board is not None  # the page exists only in a classroom
        return self.site.board

    def require_teacher(self, token: str) -> None:
        if not self.board.is_teacher(token):
            raise InputError("Only the teacher's link can do that.")

    @command
    def welcome(self, token: str) -> Answer:
        self.sent = None
        links = [join_link(each, self.board.code) for each in self.site.join_addresses]
        joins = [{"address": each, "qr": qr_code(each)} for each in links]
        return {"joins": joins, "teacher": self.board.is_teacher(token)}

    @command
    def look(self, key: str | None, token: str) -> Answer:
        """The step with this key, or else the busiest. Nothing, if nothing has changed."""
        teacher = self.board.is_teacher(token)
        state = (self.board.version, key, teacher)
        if state == self.sent:
            return {}
        self.sent = state
        steps = self.board.steps(self.board.identity)
        by_key = {step["key"]: step for step in steps}
        shown = by_key.get(key) or by_key.get(self.board.busiest_step(self.board.identity))
        listed = ("key", "lesson", "title", "students")
        return {
            "steps": [{name: step[name] for name in listed} for step in steps],
            "shown": self.results(shown, teacher) if shown else None,
        }

    def results(self, step: dict[str, Any], teacher: bool) -> dict[str, Any]:
        entries = self.board.entries(self.board.identity, step["key"])
        # Nobody has read what students typed, so it is not for everyone's screen.
        public = ["prediction", "outcome", "curves", *(["reason"] if teacher else [])]
        return step | {
            "colours": POPULATION_COLOURS,
            "entries": [{name: entry[name] for name in public} for entry in entries],
        }

    @command
    def clear(self, token: str) -> Answer:
        self.require_teacher(token)
        self.board.clear(self.board.identity)
        return {}

    @command
    def export(self, token: str, table: Literal["answers", "curves"]) -> Answer:
        self.require_teacher(token)
        return {"csv": (answers_csv if table == "answers" else curves_csv)(self.board)}
