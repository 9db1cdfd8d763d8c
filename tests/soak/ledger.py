"""What the player was told is safe, held against the file. It uses none of the box's code."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from typing import NamedTuple


class Deed(NamedTuple):
    verb: str
    detail: str = ""
    """The card, or the words."""


class Ledger:
    def __init__(self, file):
        self._file = file
        self.moves = []
        """Of every tale, one after another."""
        self.lines = []

    def enter(self, deed):
        if deed.verb == "write":
            self.lines.append((sum(move.verb == "begin" for move in self.moves), deed.detail))
        else:
            self.moves.append(deed)

    def audit(self, in_doubt=None):
        """The file must hold all that was entered, once, and nothing else.

        A deed that a kill left unanswered may be there or not. Says whether it is.
        """
        moves, lines = self._read()
        was_saved = bool(in_doubt) and len(moves + lines) > len(self.moves + self.lines)
        if was_saved:
            self.enter(in_doubt)
        for number, (stored, entered) in enumerate(zip(moves, self.moves, strict=False)):
            assert stored == entered, f"Move {number} was {entered}, but the file has {stored}"
        assert len(moves) == len(self.moves), f"{len(self.moves)} moves made, {len(moves)} stored"
        assert not (lost := Counter(self.lines) - Counter(lines)), f"Writing was lost: {lost}"
        assert not (extra := Counter(lines) - Counter(self.lines)), f"Writing appeared: {extra}"
        return was_saved

    def _read(self):
        with closing(sqlite3.connect(f"{self._file.as_uri()}?mode=ro", uri=True)) as file:
            assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            rows = file.execute("SELECT verb, facts FROM moves ORDER BY tale, number").fetchall()
            entries = file.execute("SELECT tale, text FROM entries").fetchall()
        moves = [Deed(v, json.loads(facts)[0]["card"] if v == "card" else "") for v, facts in rows]
        return moves, [(tale, line) for tale, text in entries for line in text.split("\n")]
