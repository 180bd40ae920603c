"""Hints for the first turns, and reminders of good moves before a turn ends."""

from games.engine.actions import Build
from games.engine.building import PIECE_NAMES
from games.engine.cards import cards_to_json, count_of
from games.engine.combat import THROWS
from games.engine.income import pay_per_round
from games.engine.rules import Costs, Rules
from games.engine.state import State
from games.narration import percent
from games.table.choices import Choices
from games.table.hint_progress import OPENING_ROUNDS
from languages.formats import listed

LAST_HINTED_ROUND = OPENING_ROUNDS
_MOST_REMINDERS = 3
_SETUP_HINT = (
    "Guard your castle: if it falls, you are out. A safe island has few lanes, "
    "and is far from your opponents."
)


def hint(state: State, seat: int, choices: Choices | None) -> str:
    if state.round > LAST_HINTED_ROUND:
        return ""
    if state.phase == "wild":
        return _wild_hint(state.rules.costs)
    if state.phase == "income":
        return _income_hint(state.rules)
    if choices is None:
        return _SETUP_HINT if state.phase == "setup" else ""
    return (
        next_to_settle(state, seat, choices)
        or "When you are done, end your turn. You keep the cards that you don’t spend."
    )


def next_to_settle(state: State, seat: int, choices: Choices) -> str:
    mine, names = state.held_by(seat), state.board.islands
    affordable = _affordable(choices)
    for build in affordable:
        if build.piece == "village" and not mine[build.island].castle:
            name = names[build.island].name
            if pay_per_round("village", len(state.seats_in), state.rules):
                return f"Build a village on {name} to own it and get cards from it."
            return f"Build a village on {name} to own it."
    if all(held.owned for held in mine.values()):
        for source, reach in choices.destinations.items():
            if any(island not in state.islands for island in reach):
                return (
                    f"Sailing is free: choose your boat on {names[source].name}, "
                    "then a free island to claim."
                )
    if not any(held.boats for held in mine.values()):
        for build in affordable:
            if build.piece == "boat":
                return f"Choose {names[build.island].name} and build a boat, to reach new islands."
    return ""


def left_undone(state: State, seat: int, choices: Choices) -> list[tuple[str, str]]:
    """Islands with an attack or a build that is plainly worth making, and a sentence for each."""
    mine, names = state.held_by(seat), state.board.islands
    found: dict[str, tuple[str, str]] = {}
    for odds, attack in choices.attacks:
        if 2 * odds > THROWS:
            sentence = f"Attack {names[attack.target].name} at {percent(odds)}%"
            found.setdefault(f"attack {attack.target}", (attack.target, sentence))
    boatless = not any(held.boats for held in mine.values())
    for build in _affordable(choices):
        settles = build.piece == "village" and not mine[build.island].owned
        if settles or (build.piece == "boat" and boatless):
            sentence = f"Build {PIECE_NAMES[build.piece]} on {names[build.island].name}"
            found.setdefault(build.piece, (build.island, sentence))
    return list(found.values())[:_MOST_REMINDERS]


def _income_hint(rules: Rules) -> str:
    own = rules.own_roll_pay
    payers = listed(["villages"] * bool(own.village) + ["cities"] * bool(own.city))
    if not payers:
        return "A die gives you a card."
    return f"A die gives you a card. {payers.capitalize()} on islands with its number pay too."


def _wild_hint(costs: Costs) -> str:
    needed = list(cards_to_json(costs.village))
    shared = [resource for resource in needed if count_of(costs.boat, resource)]
    if shared:
        return f"{shared[0].capitalize()} is a good start: both boats and villages need it."
    return f"{needed[0].capitalize()} is a good start: villages need it."


def _affordable(choices: Choices) -> list[Build]:
    return [quote.action for quote in choices.affordable if isinstance(quote.action, Build)]
