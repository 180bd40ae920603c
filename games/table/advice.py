"""Hints for the first turns, and reminders of good moves before a turn ends."""

from games.engine.actions import Build
from games.engine.cards import cards_to_json, count_of
from games.engine.combat import THROWS
from games.engine.income import pay_per_round
from games.engine.rules import Costs, Rules
from games.engine.state import State
from games.engine.terms import term
from games.narration import odds_in_words
from games.table.choices import Choices
from games.table.hint_progress import OPENING_ROUNDS
from languages import formats
from languages.messages import Message, t

LAST_HINTED_ROUND = OPENING_ROUNDS
_MOST_REMINDERS = 3
_SETUP_HINT = Message(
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
        return str(_SETUP_HINT) if state.phase == "setup" else ""
    return next_to_settle(state, seat, choices) or t(
        "When you are done, end your turn. You keep the cards that you don’t spend."
    )


def next_to_settle(state: State, seat: int, choices: Choices) -> str:
    mine, names = state.held_by(seat), state.board.islands
    affordable = _affordable(choices)
    for build in affordable:
        if build.piece == "village" and not mine[build.island].castle:
            name = names[build.island].name
            if pay_per_round("village", len(state.seats_in), state.rules):
                return t(
                    "Build a village on {island} to own it and get cards from it.", island=name
                )
            return t("Build a village on {island} to own it.", island=name)
    if all(held.owned for held in mine.values()):
        for source, reach in choices.destinations.items():
            if any(island not in state.islands for island in reach):
                return t(
                    "Sailing is free: choose your boat on {island}, then a free island to claim.",
                    island=names[source].name,
                )
    if not any(held.boats for held in mine.values()):
        for build in affordable:
            if build.piece == "boat":
                name = names[build.island].name
                return t("Choose {island} and build a boat, to reach new islands.", island=name)
    return ""


def left_undone(state: State, seat: int, choices: Choices) -> list[tuple[str, str]]:
    """Islands with an attack or a build that is plainly worth making, and a sentence for each."""
    mine, names = state.held_by(seat), state.board.islands
    found: dict[str, tuple[str, str]] = {}
    for odds, attack in choices.attacks:
        if 2 * odds > THROWS:
            name, chance = names[attack.target].name, odds_in_words(odds)
            # Translators: {chance} is the chance to win, as in "58%".
            sentence = t("Attack {island} at {chance}", island=name, chance=chance)
            found.setdefault(f"attack {attack.target}", (attack.target, sentence))
    boatless = not any(held.boats for held in mine.values())
    for build in _affordable(choices):
        name = names[build.island].name
        if build.piece == "village" and not mine[build.island].owned:
            sentence = t("Build a village on {island}", island=name)
        elif build.piece == "boat" and boatless:
            sentence = t("Build a boat on {island}", island=name)
        else:
            continue
        found.setdefault(build.piece, (build.island, sentence))
    return list(found.values())[:_MOST_REMINDERS]


def _income_hint(rules: Rules) -> str:
    own = rules.own_roll_pay
    if own.village and own.city:
        return t("A die gives you a card. Villages and cities on islands with its number pay too.")
    if own.village:
        return t("A die gives you a card. Villages on islands with its number pay too.")
    if own.city:
        return t("A die gives you a card. Cities on islands with its number pay too.")
    return t("A die gives you a card.")


def _wild_hint(costs: Costs) -> str:
    needed = list(cards_to_json(costs.village))
    shared = [resource for resource in needed if count_of(costs.boat, resource)]
    resource = formats.capitalised(term((shared or needed)[0]))
    if shared:
        return t(
            "{resource} is a good start: both boats and villages need this card.", resource=resource
        )
    return t("{resource} is a good start: villages need this card.", resource=resource)


def _affordable(choices: Choices) -> list[Build]:
    return [quote.action for quote in choices.affordable if isinstance(quote.action, Build)]
