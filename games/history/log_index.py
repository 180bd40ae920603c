"""Where a game's steps are in its log, and which of them begin a turn or a round or are battles."""

from bisect import bisect_right
from itertools import filterfalse
from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Game
from games.store.log import standing_actions


class Index(NamedTuple):
    """Where a game's steps are in its log, and which begin a turn or a round or are battles."""

    seq: int  # the last entry that it covers
    seqs: list[int]  # of each step
    turns: list[int]  # steps, as in an Outline
    rounds: list[int]
    battles: list[int]

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Index":
        skipped = set(data["skipped"])
        seqs = list(filterfalse(skipped.__contains__, range(1, data["seq"] + 1)))
        return cls(data["seq"], seqs, data["turns"], data["rounds"], data["battles"])

    def to_json(self) -> dict[str, Any]:
        data = self._asdict()
        return {"skipped": sorted(set(range(1, self.seq + 1)).difference(data.pop("seqs"))), **data}

    def upto(self, seq: int) -> "Index":
        steps = bisect_right(self.seqs, seq)
        marks = (each[: bisect_right(each, steps)] for each in self[2:])
        return Index(min(seq, self.seq), self.seqs[:steps], *marks)

    def extended(self, game: Game, upto: int) -> "Index":
        """Gives this index with the game's log added as far as entry `upto`."""
        if upto == self.seq:
            return self
        rows = standing_actions(game).annotate(
            begins_turn=Q(changes__has_any_keys=["seat", "round"]),
            begins_round=Q(changes__has_key="round"),
            is_battle=Q(request__do="attack"),
        )
        columns = "seq", "begins_turn", "begins_round", "is_battle"
        found = list(rows.filter(seq__gt=self.seq, seq__lte=upto).values_list(*columns))
        turns, rounds, battles = (
            known + [step for step, row in enumerate(found, len(self.seqs) + 1) if row[column]]
            for column, known in enumerate(self[2:], start=1)
        )
        return Index(upto, self.seqs + [row[0] for row in found], turns, rounds, battles)
