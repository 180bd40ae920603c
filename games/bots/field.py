"""The mixed field: bots of several styles and castle habits, and series of games between them."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from games.bots.castles import ranked_sites
from games.bots.matches import Chooser, play
from games.bots.styles import NORMAL, Style
from games.engine.actions import Action, PlaceCastle
from games.engine.setup import castle_options
from games.engine.state import State

FIELD = {
    # Straight for the castle, and at it with whatever it has.
    "rusher": Style(village=4.5, drive=1.5, need=0.5, city=0, defense=0, nerve=0.4, daring=0.15),
    # Builds up at home, and fights only when the fight comes to it.
    "farmer": Style(village=5, drive=-0.8, need=3.5, city=4, army=4, upgrade=4, attack=2.5),
    # Goes looking for villages to burn.
    "raider": Style(village=4, drive=0.5, city=0, defense=0, attack=7, nerve=0.5, daring=0.6),
    # Defenses on every front, and attacks only at good odds.
    "turtle": Style(drive=-0.6, city=3, defense=7, army=5, upgrade=6, attack=3, nerve=0.75),
}


STYLE_NAMES = {NORMAL: "normal"} | {style: name for name, style in FIELD.items()}
STYLES = tuple(STYLE_NAMES)


def advised(state: State, rng: random.Random) -> Action:
    return ranked_sites(state, rng)[0]


def secluded(state: State, rng: random.Random) -> Action:
    """A castle site as far from the others as can be, with few lanes to be attacked along."""
    return _best(state, rng, lambda room, lanes: (room, -lanes))


def connected(state: State, rng: random.Random) -> Action:
    """A castle site with many lanes to set out along, but not next to a rival."""
    return _best(state, rng, lambda room, lanes: (min(room, 3), lanes))


def careless(state: State, rng: random.Random) -> Action:
    """Any castle site that isn't next to a rival."""
    return _best(state, rng, lambda room, lanes: (min(room, 3), 0))


HABITS = (advised, secluded, connected, careless)


def _best(
    state: State, rng: random.Random, appeal: Callable[[int, int], tuple[int, int]]
) -> Action:
    board = state.board
    rivals = [board.distances_from(castle) for castle in state.islands]

    def rank(site: PlaceCastle) -> tuple[tuple[int, int], float]:
        room = min((lanes[site.island] for lanes in rivals), default=0)
        return appeal(room, len(board.neighbours[site.island])), rng.random()

    return max((site for site in castle_options(state) if isinstance(site, PlaceCastle)), key=rank)


@dataclass(frozen=True)
class Entrant:
    style: Style
    habit: Chooser

    def __call__(self, state: State, rng: random.Random) -> Action:
        return (self.habit if state.phase == "setup" else self.style)(state, rng)


def draw_entrant(
    draw: random.Random, styles: tuple[Style, ...] = STYLES, habits: tuple[Chooser, ...] = HABITS
) -> Entrant:
    return Entrant(draw.choice(styles), draw.choice(habits))


class Result(NamedTuple):
    winner: int | None  # None if the game was given up as too long
    turns: int  # of all the players together, after setup
    fewest_rolls: int  # that any player made
    most_rolls: int


def play_series(
    start: State,
    games: int,
    seed: int,
    styles: tuple[Style, ...] = STYLES,
    habits: tuple[Chooser, ...] = HABITS,
) -> list[Result]:
    """Each table that is drawn plays once in every rotation, so no seat has the better players."""
    seats, results = len(start.hands), []
    for game in range(games):
        table, shift = divmod(game, seats)
        draw = random.Random(f"{seed}/table/{table}")
        players = [draw_entrant(draw, styles, habits) for _ in range(seats)]
        seated = players[shift:] + players[:shift]
        results.append(_play(start, seated, random.Random(f"{seed}/{game}")))
    return results


def _play(start: State, players: list[Entrant], rng: random.Random) -> Result:
    turns, rolls, last = set(), [0] * len(players), start
    for state in play(start, players, rng):
        if last.phase == "income" and last.seat is not None:
            turns.add((last.round, last.seat))
            rolls[last.seat] += 1
        last = state
    return Result(last.winner, len(turns), min(rolls), max(rolls))
