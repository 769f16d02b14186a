"""The board's file: one SQLite database, which survives a restart or a crash.

It keeps each step's wording beside the answers, so it reads the same after a lesson is edited.
It knows a student only by the seed that they were given.
"""

import json
import secrets
import sqlite3
from pathlib import Path
from typing import Any

from baldwin_lab.errors import InputError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"BLcb")
MAX_ENTRIES_PER_STEP = 200
MAX_ENTRIES = 10_000
MAX_REASON_LENGTH = 200
MAX_CURVE_POINTS = 200

SCHEMA = f"""
BEGIN;
CREATE TABLE teacher (token TEXT NOT NULL);
INSERT INTO teacher VALUES (:token);
CREATE TABLE steps (key TEXT PRIMARY KEY, wording TEXT NOT NULL);
CREATE TABLE entries (
    step TEXT NOT NULL, student INTEGER NOT NULL, prediction INTEGER NOT NULL,
    reason TEXT NOT NULL, outcome INTEGER, value REAL, curves TEXT, PRIMARY KEY (step, student)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Board:
    def __init__(self, path: Path) -> None:
        try:
            if not path.exists():
                path.touch(0o600)  # it holds the teacher's token
            self.database = sqlite3.connect(path, autocommit=True)
            self.database.row_factory = sqlite3.Row
            self.database.execute("PRAGMA secure_delete = ON")  # so that Clear really clears
            if path.stat().st_size == 0:
                self.database.executescript(SCHEMA.replace(":token", f"'{secrets.token_hex(16)}'"))
            if self._one("PRAGMA application_id") != APPLICATION_ID:
                raise sqlite3.DatabaseError("it is some other database")
            if self._one("PRAGMA user_version") > FORMAT:
                raise sqlite3.DatabaseError("a newer Baldwin Lab wrote it")
            self.token: str = self._one("SELECT token FROM teacher")
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise InputError(
                f"{path} cannot serve as the class board: {reason}. Name another with --board."
            ) from None

    @property
    def version(self) -> int:
        """Rises whenever the board changes."""
        return self.database.total_changes

    def is_teacher(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())

    def predict(
        self, step: str, wording: dict[str, Any], student: int, prediction: int, reason: str
    ) -> None:
        """Note a prediction. A student's first one stands."""
        count = "SELECT count(*) FROM entries"
        if self._one(f"{count} WHERE step = ? AND student = ?", step, student):
            return
        here = self._one(f"{count} WHERE step = ?", step)
        if here >= MAX_ENTRIES_PER_STEP or self._one(count) >= MAX_ENTRIES:
            raise sqlite3.DataError("it is full")
        self._rows("INSERT OR IGNORE INTO steps VALUES (?, ?)", step, json.dumps(wording))
        self._rows(
            "INSERT INTO entries (step, student, prediction, reason) VALUES (?, ?, ?, ?)",
            *(step, student, prediction, reason),
        )

    def finish(
        self, step: str, student: int, outcome: int, value: float, curves: list[list[float]]
    ) -> None:
        self._rows(
            "UPDATE entries SET outcome = ?, value = ?, curves = ? "
            "WHERE step = ? AND student = ? AND outcome IS NULL",
            *(outcome, value, json.dumps(curves), step, student),
        )

    def steps(self) -> list[dict[str, Any]]:
        """The steps that have answers, in the order in which the class reached them."""
        rows = self._rows(
            "SELECT key, wording, count(*) AS students FROM steps "
            "JOIN entries ON step = key GROUP BY key ORDER BY steps.rowid"
        )
        return [
            {"key": row["key"], "students": row["students"], **json.loads(row["wording"])}
            for row in rows
        ]

    def busiest_step(self) -> str | None:
        """The step that most students answered last, so that a quick one does not lead."""
        rows = self._rows(
            "SELECT step FROM entries "
            "WHERE rowid IN (SELECT max(rowid) FROM entries GROUP BY student) "
            "GROUP BY step ORDER BY count(*) DESC, max(rowid) DESC"
        )
        return rows[0]["step"] if rows else None

    def entries(self, step: str) -> list[dict[str, Any]]:
        """In the order of their random seeds, which tells nobody who answered when."""
        rows = self._rows("SELECT * FROM entries WHERE step = ? ORDER BY student", step)
        return [dict(row) | {"curves": json.loads(row["curves"] or "[]")} for row in rows]

    def clear(self) -> None:
        self.database.executescript("BEGIN; DELETE FROM entries; DELETE FROM steps; COMMIT;")

    def _rows(self, statement: str, *values: Any) -> list[sqlite3.Row]:
        return self.database.execute(statement, values).fetchall()

    def _one(self, statement: str, *values: Any) -> Any:
        return self._rows(statement, *values)[0][0]
