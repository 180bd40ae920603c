"""BIG: a legal duel on a grid of 200 islands, with 5,000 actions and some 900 armies a side.

Each side settles its half and then raises armies. The dice are those of SECRET, so it is the same
every time. It stops in round 112, with seat 0 building. Only `big_game` needs Django.
"""

from functools import cache
from itertools import count, islice

from games.engine import actions
from games.engine.board_format import board_to_json, read_board
from games.engine.cards import RESOURCES, covers, missing
from games.engine.dice import SecretDice, dice_hash
from games.engine.records import Step, entry_to_json
from games.engine.rules import STANDARD_COSTS
from games.engine.setup import new_game
from games.engine.state import Holding
from games.engine.territory import territory_of
from games.engine.turn import apply

LENGTH = 5000
SECRET = bytes.fromhex("5e" * 32)

_COLUMNS, _ROWS = 20, 10
_MOST_A_TURN = 26
_GARRISON, _BOATS = 4, 4  # armies raised in one place at a time, and the boats kept there


@cache
def big_board():
    cells = [(column, row) for column in range(_COLUMNS) for row in range(_ROWS)]
    islands = [
        {
            "id": _id(column, row),
            "name": f"Isle {column}-{row}",
            "x": 100 + 150 * column,
            "y": 100 + 150 * row,
            "number": 1 + (column + 3 * row) % 6,
            "resource": RESOURCES[(2 * column + row) % 5],
        }
        for column, row in cells
    ]
    lanes = [
        [_id(column, row), _id(*other)]
        for column, row in cells
        for other in ((column + 1, row), (column, row + 1))
        if other in cells
    ]
    size = {"width": 150 * _COLUMNS + 50, "height": 150 * _ROWS + 50}
    corners = [[_id(0, 0), _id(_COLUMNS - 1, _ROWS - 1)]]
    heading = {"id": "big-grid", "name": "Big grid", "diagonals": corners, **size}
    return read_board({**heading, "islands": islands, "lanes": lanes})


def big_steps(length=LENGTH, idle=False):
    """The engine's Steps. Any length will do: past LENGTH the armies grow, or else, if `idle`,
    both sides only roll and end their turns."""
    return islice(_play(idle), length)


@cache
def big_state(length=LENGTH):
    for step in big_steps(length):
        state = step.state
    return state


def patchwork():
    """Four players, none of whose islands touches another of theirs."""
    board = big_board()
    seats = {key: (int(key[1:3]) + 2 * int(key[3])) % 4 for key in board.islands}
    castles = {seat: key for key, seat in seats.items()}.values()
    holdings = {
        key: Holding(seat, castle=key in castles, base="village", boats=1)
        for key, seat in seats.items()
    }
    state = new_game(board, 4).with_holdings(holdings)
    return state._replace(phase="building", round=9, hands=((0, 0, 0, 0, 0),) * 4)


def big_record(length=LENGTH, idle=False):
    """As a JSON value."""
    return {
        "format": 1,
        "map": board_to_json(big_board()),
        "players": ["Red", "Blue"],
        "dice_hash": dice_hash(SECRET),
        "dice_seed": SECRET.hex(),
        "actions": [entry_to_json(*step[:3]) for step in big_steps(length, idle)],
    }


def big_game(users=None, length=LENGTH, idle=False, **setup):
    """The running game on the site, as a Table. `users` and `setup` are as for `start_game`."""
    from games.models import Action, Actor
    from games.play import turns
    from games.store.locking import locked
    from tests.support.games import fresh, start_game

    with locked(start_game(2, users, board=big_board(), **setup).game.pk) as table:
        game = table.game
        game.dice_secret = SECRET.hex()
        for step in big_steps(length, idle):
            player = table.players[step.seat]
            actor = Actor.BOT if player.bot else Actor.PLAYER
            table.append(step.seat, actor, entry_to_json(*step[:3]), (step.state, step.events))
            game.dice_drawn += len(step.dice)
            player.last_move_seq = game.seq
            if len(table.appended) == 500:
                Action.objects.bulk_create(table.appended)
                table.appended.clear()
        turns.begin(table)
    return fresh(table)


def _id(column, row):
    return f"i{column:02}{row}"


def _play(idle):
    state, drawn, made = new_game(big_board(), seats=2), 0, 0
    for number in count():
        seat, dice = state.seat, SecretDice(SECRET, drawn)
        done = made >= _MOST_A_TURN or (idle and number >= LENGTH and state.phase == "building")
        action = actions.EndTurn() if done else _choose(state, seat)
        state, events = apply(state, seat, action, dice)
        drawn, made = drawn + len(dice.drawn), (made + 1) * (state.seat == seat)
        yield Step(seat, action, dice.drawn, events, state)


def _choose(state, seat):
    if state.phase == "setup":
        return actions.PlaceCastle(big_board().diagonals[0][seat])
    if state.phase == "income":
        return actions.Roll()
    hand, wish = state.hands[seat], _wish(state, seat)
    price = STANDARD_COSTS.of(wish.piece) if isinstance(wish, actions.Build) else (0,) * 5
    lack = missing(hand, price)
    wanted = RESOURCES[lack.index(max(lack))]
    if state.phase == "wild":
        return actions.PickWild(wanted)
    if covers(hand, price):
        return wish
    spare, resource = max(zip(map(int.__sub__, hand, price), RESOURCES, strict=True))
    return actions.BankTrade(resource, wanted) if spare >= 2 else actions.EndTurn()


def _wish(state, seat):
    """What the seat does next, once it can pay."""
    mine = state.held_by(seat)
    for island, held in mine.items():
        if held.base is None:
            return actions.Build("village", island)
    boats = [island for island, held in mine.items() if held.boats]
    if not boats:
        return actions.Build("boat", next(iter(mine)))
    if len(mine) < len(state.board.islands) // 2:
        for island in territory_of(state, seat).waters(boats[0]):
            if island not in state.islands and (int(island[1:3]) >= _COLUMNS // 2) == seat:
                return actions.Sail(boats[0], island)
    for island, held in mine.items():
        if held.base == "village":
            return actions.Build("city", island)
    camps = [island for island, held in mine.items() if not held.castle]
    island = min(camps, key=lambda each: len(mine[each].armies) // _GARRISON)
    if not mine[island].defense:
        return actions.Build("defense", island)
    return actions.Build("army" if mine[island].boats >= _BOATS else "boat", island)
