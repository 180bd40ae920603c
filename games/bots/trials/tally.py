"""Plays a series of games and counts what happens. It can stop after any action, and go on."""

import math
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from games.bots.field import STYLE_NAMES, Entrant, draw_entrant
from games.bots.matches import Chooser, dice_source, moves
from games.engine.position import changes_between, fold
from games.engine.rules import Rules
from games.engine.state import State

MIXED = None  # in place of a player: a bot of the mixed field, drawn anew for each game
_EARLY_ROLLS = 6


def early_rounds(rules: Rules) -> int:
    """To be knocked out within so many rounds is to be out early."""
    return math.ceil(_EARLY_ROLLS / rules.rolls)


@dataclass
class Counts:
    """Totals over whole games. It is stored as JSON, so every key is a string."""

    games: int = 0
    rounds: int = 0
    actions: int = 0
    early_knock_outs: int = 0  # games with one
    seat_wins: Counter[str] = field(default_factory=Counter)
    bot_wins: Counter[str] = field(default_factory=Counter)
    sites: Counter[str] = field(default_factory=Counter)
    site_wins: Counter[str] = field(default_factory=Counter)
    styles: Counter[str] = field(default_factory=Counter)
    style_wins: Counter[str] = field(default_factory=Counter)
    turns: Counter[str] = field(default_factory=Counter)  # games that ended, by their length
    lead_changes: Counter[str] = field(default_factory=Counter)  # games, by their number of them
    bought: Counter[str] = field(default_factory=Counter)  # games in which anyone bought it
    attacks: Counter[str] = field(default_factory=Counter)  # by the island attacked

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Counts":
        values: dict[str, Any] = {
            name: Counter(value) if isinstance(value, dict) else value
            for name, value in data.items()
        }
        return cls(**values)


@dataclass
class _Notes:
    """What has happened so far in one game."""

    actions: int = 0
    turns: int = 0
    leader: int | None = None
    lead_changes: int = 0
    has_early_knock_out: bool = False
    castles: dict[str, int] = field(default_factory=dict)
    bought: dict[str, bool] = field(default_factory=dict)
    attacks: list[str] = field(default_factory=list)

    def note_leader(self, state: State) -> None:
        """Whoever owns the most islands leads. A tie changes nothing."""
        owned = [0] * len(state.hands)
        for held in state.islands.values():
            owned[held.seat] += held.owned
        if owned.count(most := max(owned)) == 1:
            self.lead_changes += self.leader not in (None, owned.index(most))
            self.leader = owned.index(most)


class Tally:
    """A series of games from one start. With `rotate`, the players take the seats in turn."""

    def __init__(
        self, start: State, players: Sequence[Chooser | None], seed: int, rotate: bool = False
    ) -> None:
        self._start, self._players, self._seed, self._rotate = start, list(players), seed, rotate
        self._state: State = start
        self.counts = Counts()
        self._begin_game()

    @property
    def wins_by_bot(self) -> list[int]:
        return [self.counts.bot_wins[str(bot)] for bot in range(len(self._players))]

    def play_game(self, until: float = math.inf) -> bool:
        """Plays on until the game is over, which gives True, or `time.monotonic()` is `until`."""
        number, notes = self.counts.games, self._notes
        shift = number % len(self._players) if self._rotate else 0
        # Drawn for each game, since the error bars take games to be independent.
        draw = random.Random(f"{self._seed}/table/{number}")
        seated = [
            player or draw_entrant(draw) for player in self._players[shift:] + self._players[:shift]
        ]
        for state, events in moves(self._state, seated, *self._rngs):
            self._state = state
            notes.actions += 1
            for event in events:
                if event["kind"] == "turn_began":
                    notes.turns += 1
                    if event["seat"] == state.seats_in[0]:
                        notes.note_leader(state)
                elif event["kind"] == "built":
                    notes.bought[event["piece"]] = True
                elif event["kind"] == "attacked":
                    notes.attacks.append(event["target"])
                elif event["kind"] == "upgraded":
                    notes.bought[f"upgrade{event['level']}"] = True
                elif event["kind"] == "castle_placed":
                    notes.castles[event["island"]] = event["seat"]
                elif event["kind"] == "eliminated":
                    notes.has_early_knock_out |= state.round <= early_rounds(state.rules)
            if time.monotonic() >= until:
                return False
        self._count_game(seated, shift)
        self._begin_game()
        return True

    def _begin_game(self) -> None:
        rng = random.Random(f"{self._seed}/{self.counts.games}")
        self._state = self._start
        self._notes: _Notes = _Notes()
        self._rngs: tuple[random.Random, random.Random] = rng, dice_source(rng)

    def _count_game(self, seated: Sequence[Chooser], shift: int) -> None:
        counts, notes, last = self.counts, self._notes, self._state
        counts.games += 1
        counts.actions += notes.actions
        counts.rounds += last.round - (last.winner is None)
        counts.early_knock_outs += notes.has_early_knock_out
        counts.bought.update(notes.bought.keys())
        counts.attacks.update(notes.attacks)
        for island, seat in notes.castles.items():
            counts.sites[island] += 1
            counts.site_wins[island] += seat == last.winner
            if isinstance(player := seated[seat], Entrant):
                counts.styles[STYLE_NAMES[player.style]] += 1
                counts.style_wins[STYLE_NAMES[player.style]] += seat == last.winner
        if last.winner is not None:
            notes.note_leader(last)
            counts.seat_wins[str(last.winner)] += 1
            counts.bot_wins[str((last.winner + shift) % len(seated))] += 1
            counts.turns[str(notes.turns)] += 1
        counts.lead_changes[str(notes.lead_changes)] += 1

    def bookmark(self) -> dict[str, Any]:
        """The game under way, as JSON for `resume`."""
        return {
            "position": changes_between(self._start, self._state),
            "notes": vars(self._notes),
            "generators": [rng.getstate() for rng in self._rngs],
        }

    def resume(self, counts: Counts, bookmark: dict[str, Any]) -> None:
        self.counts = counts
        self._state = fold(self._start, bookmark["position"])
        self._notes = _Notes(**bookmark["notes"])
        for rng, (version, words, spare) in zip(self._rngs, bookmark["generators"], strict=True):
            rng.setstate((version, tuple(words), spare))
