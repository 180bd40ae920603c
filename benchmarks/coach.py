"""A newcomer's first game: Play now's map against the easy bot."""

import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.measuring import report
from games.bots import choose
from games.bots.conceding import is_hopeless
from games.bots.matches import Chooser, play
from games.bots.styles import Style
from games.bots.suggestions import suggested_step
from games.engine.actions import Action, Attack, Roll
from games.engine.rules import STANDARD_RULES
from games.engine.setup import new_game
from games.engine.state import State
from games.maps import built_in_maps, suggested_map

# Builds villages and cities with every card, and has not heard of armies.
UNARMED = Style(army=0, defense=0, daring=2, thrift=0)


class Follower:
    """Does whatever is suggested, and counts the taps.

    A tap to roll, one to open the suggestions, which stay open for the turn, and one for each.
    """

    def __init__(self) -> None:
        self.taps: list[int] = []  # the round of each
        self._step: list[Action] = []
        self._opened_in = -1

    def __call__(self, state: State, rng: random.Random) -> Action:
        if state.phase == "income":
            self.taps.append(state.round)
            return Roll()
        if not self._step:
            self._step = [action for _, action in suggested_step(state, str(rng.random()))]
            self.taps += [state.round] * (1 + (self._opened_in != state.round))
            self._opened_in = state.round
        return self._step.pop(0)


@dataclass
class FirstGame:
    """The rounds in which things happened, in a game played until a castle fell."""

    raids: list[int] = field(default_factory=list)
    castle_attacks: list[int] = field(default_factory=list)
    offer: int | None = None  # when the bot first offered to give up
    last: int = 0
    won: bool = False

    @property
    def end(self) -> int:
        """For a newcomer who lets the bot give up."""
        return self.offer or self.last

    @property
    def was_attacked(self) -> bool:
        return any(each <= self.end for each in self.raids + self.castle_attacks)


def first_game(newcomer: Chooser, seed: int, rolls: int = 1) -> FirstGame:
    game, bot = FirstGame(), seed % 2

    def easy(state: State, rng: random.Random) -> Action:
        action = choose("easy", state, rng)
        if isinstance(action, Attack):
            on_castle = state.islands[action.target].castle
            (game.castle_attacks if on_castle else game.raids).append(state.round)
        return action

    last = new_game(built_in_maps()[suggested_map(2)], 2, STANDARD_RULES.at_pace(rolls))
    for state in play(last, [newcomer, easy] if bot else [easy, newcomer], random.Random(seed)):
        bot_has_played = last.round and last.seat == bot and state.seat == 1 - bot
        if bot_has_played and not game.offer and is_hopeless(state, bot, "easy"):
            game.offer = state.round
        last = state
    game.last, game.won = last.round, last.winner == 1 - bot
    return game


def run(quick: bool) -> None:
    seeds = range(20 if quick else 200)
    _follow_suggestions(seeds)
    for rolls in (1, 3):
        _never_arm(seeds, rolls)


def _follow_suggestions(seeds: Sequence[int]) -> None:
    followers = [Follower() for _ in seeds]
    games = [first_game(*each) for each in zip(followers, seeds, strict=True)]
    taps = [
        sum(tap < game.end + (not game.offer) for tap in follower.taps)
        for follower, game in zip(followers, games, strict=True)
    ]
    report(f"{len(games)} games by suggestions: rounds, median", _median([g.end for g in games]))
    report("  attacked", round(100 * statistics.fmean(g.was_attacked for g in games)), "%")
    report("  taps, median", _median(taps))
    report("  the bot offered to give up", sum(bool(g.offer) for g in games))
    report("  played on to a castle's fall: rounds, median", _median([g.last for g in games]))
    report("    won", sum(g.won for g in games))
    report("    lost to a bot that had offered", sum(bool(g.offer) and not g.won for g in games))


def _never_arm(seeds: Sequence[int], rolls: int) -> None:
    games = [first_game(UNARMED, seed, rolls) for seed in seeds]
    ends = [game.last for game in games]
    report(f"{len(games)} games with no army, {rolls} rolls a turn: rounds, fewest", min(ends))
    report("  rounds, median", _median(ends))
    report("  first raid, earliest round", min(each for game in games for each in game.raids))
    report("  the bot offered to give up", sum(bool(game.offer) for game in games))


def _median(figures: Sequence[int]) -> float:
    return statistics.median(figures)
