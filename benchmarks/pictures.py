"""What the picture of a link or a mail costs to draw, in real games and on the dearest maps."""

import random
import statistics
from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, pairwise

from benchmarks.database import throwaway_sqlite_site
from benchmarks.measuring import cpu_ms, report
from games import bots
from games.drawing import tiles
from games.drawing.link_picture import LinkPreview, draw_png
from games.drawing.mail_picture import draw_for_mail
from games.drawing.marks import Marks, marks_of
from games.drawing.position_picture import MOST_ISLANDS, MOST_LANES
from games.engine.board import Board
from games.engine.board_format import MAX_ISLANDS, board_to_json, read_board
from games.engine.dice import seeded_dice
from games.engine.events import Event
from games.engine.setup import new_game
from games.engine.state import Holding, State
from games.engine.turn import apply
from games.maps import built_in_maps
from games.maps.drafts import MAX_LANES
from tests.support.big import big_board

_FULL = Holding(0, castle=True, base="city", defense=True, boats=99, armies=(0,) * 500 + (1,) * 500)


def run(quick: bool) -> None:
    with throwaway_sqlite_site():
        world = built_in_maps()["known-world"]
        games = [list(islice(_turns(world, seed), 8, 80, 4)) for seed in range(4 if quick else 12)]
        earlier, later = (
            [turn for game in half for turn in game]
            for half in (games[: len(games) // 2], games[len(games) // 2 :])
        )
        for draw in (_mail, _link):
            tiles.kept = tiles.KeptTiles()
            print(f"  For a {draw.__name__[1:]}:")
            report("the first picture of a process", cpu_ms(partial(draw, *later[5])), "ms")
            for turn in earlier:
                draw(*turn)
            for label in ("a new position, after other games", "a position drawn before"):
                costs = [cpu_ms(partial(draw, *turn)) for turn in later]
                report(f"{label} (mean of {len(costs)})", statistics.mean(costs), "ms")
            report("the largest of these", max(len(draw(*turn)) for turn in later) // 1000, "kB")
            report("tiles kept", tiles.kept.size / 1e6, "MB")
            for board in (_tangle(MOST_ISLANDS, MOST_LANES), _tangle(MAX_ISLANDS, MAX_LANES)):
                held = {key: _FULL._replace(seat=n % 2) for n, key in enumerate(board.islands)}
                state, marks = new_game(board, 2), Marks(dict.fromkeys(held, "changed"))
                label = f"{len(board.islands)} islands, {len(board.lanes)} lanes, all held, new"
                report(label, cpu_ms(partial(draw, state.with_holdings(held), marks)), "ms")


def _mail(state: State, marks: Marks) -> bytes:
    return draw_for_mail(state, marks).png


def _link(state: State, marks: Marks) -> bytes:
    names = tuple(f"player{hash(hand) % 1000}" for hand in state.hands)
    return draw_png(LinkPreview(state, (f"Round {state.round}",), names, ("2 days a turn",)))


def _turns(board: Board, seed: int) -> Iterator[tuple[State, Marks]]:
    """Each turn's start in a game between bots, with what happened in the round before it."""
    chance, state = random.Random(seed), new_game(board, 2 + seed % 3)
    turns: list[list[Event]] = [[]]
    while (seat := state.seat) is not None:
        state, events = apply(
            state, seat, bots.choose("normal", state, chance), seeded_dice(chance)
        )
        turns[-1] += events
        if state.seat != seat:
            marks = marks_of(event for turn in turns[1 - len(state.hands) :] for event in turn)
            marks.arrows = [arrow for arrow in marks.arrows if arrow.kind != "sailed"]
            yield state, marks
            turns.append([])


def _tangle(islands: int, lanes: int) -> Board:
    """Lanes between islands picked by lot, so that they are long and cross."""
    data = board_to_json(big_board())
    data["islands"] = data["islands"][:: MAX_ISLANDS // islands]
    ids = [island["id"] for island in data["islands"]]
    chain = list(pairwise(ids))
    others = [pair for pair in combinations(ids, 2) if pair not in chain]
    pairs = chain + random.Random(1).sample(others, lanes - len(chain))
    return read_board(data | {"lanes": list(map(list, pairs)), "diagonals": [[ids[0], ids[-1]]]})
