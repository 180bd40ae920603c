"""The move that a bot suggests to a player, and its reason in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from games.bots import HARD
from games.bots.bit_masks import bits_of
from games.bots.moves import Move
from games.bots.player import horizon_of
from games.bots.position import position_of
from games.bots.routes import strike
from games.bots.styles import NORMAL
from games.bots.suggestions import MEANS, suggested_step
from games.engine import actions, turn
from games.engine.board import Island
from games.engine.combat import chances, defender_of, is_firmer
from games.engine.dice import ScriptedDice
from games.engine.outlook import attacks, expected_income, quotes
from games.engine.rule_differences import signed
from games.engine.state import Base, State
from games.engine.terms import counted, one, term
from games.instructions import action_in_words, trades_in_words
from games.narration import describe_armies, percent
from games.table.choices import move_value
from languages import formats
from languages.messages import t

_MOST_VOYAGES_TOLD = 2


class Suggestion(NamedTuple):
    text: str
    move: str
    islands: tuple[str, ...]
    reason: str = ""
    ends_turn: bool = False


def suggest(state: State, seed: str) -> Suggestion:
    """One step: a purchase, an attack or the turn's end, with the trades and sailing before it."""
    steps = list(suggested_step(state, seed))
    state, plan = steps[-1][0], [action for _, action in steps]
    assert state.seat is not None
    goal, voyages = plan[-1], [each for each in plan if isinstance(each, actions.Sail)]
    if isinstance(goal, MEANS):
        reason = t("This gets you ready for your next move.")
    else:
        reason = reason_for(state, state.seat, goal, voyages)
    shown = voyages[-1] if voyages and isinstance(goal, actions.EndTurn) else goal
    places = (getattr(shown, field, None) for field in ("island", "source", "target"))
    islands, ends_turn = tuple(filter(None, places)), isinstance(goal, actions.EndTurn)
    return Suggestion(sentence(state, plan), move_value(*plan), islands, reason, ends_turn)


def sentence(state: State, plan: list[actions.Action]) -> str:
    parts = []
    # On the page, combat begins by itself with the first attack.
    told = [action for action in plan if not isinstance(action, actions.BeginCombat)]
    for kind, group in groupby(told, type):
        run = list(group)
        if kind is actions.BankTrade:
            parts.append(trades_in_words(state, run))
        elif kind is actions.Sail and len(run) > _MOST_VOYAGES_TOLD:
            parts.append(
                t(
                    "Sail {count} time to bring your boats into place.",
                    "Sail {count} times to bring your boats into place.",
                    count=len(run),
                )
            )
        elif fetched := _fetch(state, run):
            parts.append(fetched)
        else:
            parts += [action_in_words(state, action) for action in run]
    return " ".join(parts)


def _fetch(state: State, run: Sequence[actions.Action]) -> str:
    """An empty boat that goes to pick armies up needn't be told as a voyage of its own."""
    match run:
        case [actions.Sail(_, stop, ()), actions.Sail(source, target, armies)]:
            if stop == source and armies:
                names = [state.board.islands[each].name for each in (source, target)]
                return t(
                    "Fetch {armies} from {source} to {target}.",
                    armies=describe_armies(armies),
                    source=names[0],
                    target=names[1],
                )
    return ""


def reason_for(
    state: State, seat: int, goal: actions.Action, voyages: Sequence[actions.Sail]
) -> str:
    """`state` is the one in which `goal` is done, after the trades and sailing that it takes."""
    match goal:
        case actions.PlaceCastle():
            # Translators: "It" is the island that is suggested for the castle.
            return t("It has room to grow, and is hard for opponents to reach.")
        case actions.Roll():
            return t("Every turn begins with a roll for cards.")
        case actions.PickWild():
            return _wild(state, seat, goal)
        case actions.Attack():
            return _attack(state, seat, goal)
        case actions.Build():
            return _as_part_of_a_strike(state, seat, goal) or _build(state, seat, goal)
        case actions.Upgrade(_, army):
            # Translators: "It" is the army to upgrade.
            gain = t("It then adds {bonus} to its die when it attacks.", bonus=army + 1)
            return _as_part_of_a_strike(state, seat, goal) or gain
    return _ending(state, seat, voyages)


def _ending(state: State, seat: int, voyages: Sequence[actions.Sail]) -> str:
    """It answers first what a hint may have urged."""
    affordable = [quote.action for quote in quotes(state, seat) if quote.bank_trades is not None]
    boatless = not any(held.boats for held in state.held_by(seat).values())
    if boatless and any(getattr(each, "piece", "") == "boat" for each in affordable):
        return t("A boat can wait: it earns nothing without a new village. You keep your cards.")
    if voyages:
        return _posts(state, seat, voyages)
    if attacks(state, seat):
        return t("No attack is worth the risk now. Your armies and cards stay with you.")
    if affordable:
        return t("Nothing that you can buy now is worth its cards. They stay with you.")
    if state.phase == "combat":
        return t("In combat you can build only on islands that you took. Your cards stay with you.")
    return t("You can’t pay for anything more. Your cards stay with you.")


def _posts(state: State, seat: int, voyages: Sequence[actions.Sail]) -> str:
    """Boats wait together in a safe place, so what they left elsewhere is there to hold it."""
    mine, names = state.held_by(seat), state.board.islands
    stops = [
        (names[each.target].name, mine[each.target], each.armies)
        for each in voyages
        if each.target in mine
    ]
    for name, held, _ in stops:
        if not held.owned:
            return t("While you are on {island}, an opponent must attack to get it.", island=name)
    for name, held, brought in stops:
        if brought and not held.boats and is_firmer(held, held._replace(armies=()), state.rules):
            return t("An army on {island} makes it harder to take.", island=name)
    last = names[voyages[-1].target].name
    return t(
        "If an island is taken, you lose everything on it. Your boats are safer on {island}.",
        island=last,
    )


def _wild(state: State, seat: int, pick: actions.PickWild) -> str:
    after, _ = turn.apply(state, seat, pick, ScriptedDice())
    move = HARD.move(position_of(after, seat), horizon_of(after, seat))
    if move is None or move.kind == "attack":
        return t("It is the best card to save for later.")
    # Translators: "It" is the suggested card. {purchase} is as in "a boat".
    return t(
        "With it you can pay for {purchase}.", purchase=one("upgrade" if move.level else move.kind)
    )


def _as_part_of_a_strike(state: State, seat: int, goal: actions.Action) -> str:
    """Empty unless `goal` is the next step of a good try for a castle in this turn."""
    position = position_of(state, seat)
    chance, step = strike(position)
    worth_it = chance >= NORMAL.daring / (3 if position.fighting else 1)
    if not (step and worth_it and _carries_out(state, goal, step)):
        return ""
    about = formats.percent(min(95, 5 * round(20 * chance)))
    # Translators: "It" is the suggested move.
    return t(
        "It is a step towards taking a castle in this turn, with a chance of about {chance}.",
        chance=about,
    )


def _carries_out(state: State, goal: actions.Action, move: Move) -> bool:
    bits = bits_of(state.board)
    match goal:
        case actions.Attack(_, target):
            return move.target == bits[target]
        case actions.Build(piece, island):
            return (move.kind, move.level) == (piece, 0) and bool(move.sites & bits[island])
    return move.kind == "army" and move.level > 0


def _attack(state: State, seat: int, attack: actions.Attack) -> str:
    held = state.islands[attack.target]
    odds = percent(chances(attack.army, defender_of(held), state.rules))
    if defender_of(held) == "boats":
        return t("Only boats are there, so you win without dice.")
    if held.castle and len(state.seats_in) == 2:
        gain = t("That wins the game.")
    elif held.castle:
        gain = t("That puts its player out.")
    elif _as_part_of_a_strike(state, seat, attack):
        gain = t("That opens the way to a castle.")
    else:
        gain = t("That clears the island for you.")
    if odds == 100:
        return " ".join([t("You win whatever the dice show."), gain])
    win = t("You win {chance} of the time.", chance=formats.percent(odds))
    return " ".join([win, gain, t("If you lose, you lose only that army.")])


def _build(state: State, seat: int, build: actions.Build) -> str:
    island, rules = state.board.islands[build.island], state.rules
    match build.piece:
        case "village":
            if not (pays := _pay(state, island, "village")):
                # Translators: "It" is the suggested village.
                return t(
                    "It pays nothing, but you own the island, and can build there and sail on."
                )
            if expected_income(state, seat)[island.resource]:
                return pays
            new = t("None of your islands gives {resource} yet.", resource=term(island.resource))
            return f"{pays} {new}"
        case "city":
            return _city(state, island)
        case "boat":
            return t("A boat reaches new islands, and carries armies to attack.")
        case "army":
            if rules.army_guards:
                return t("An army can attack, and guards the island it is on.")
            return t("With an army and a boat, you can attack.")
    held = state.islands[build.island]
    before, after = (
        percent(chances(0, defender_of(each), rules))
        for each in (held, held._replace(defense=True))
    )
    if after >= before:
        # Translators: "It" is the suggested defense. A plain army has no upgrade.
        return t(
            "With it, an attack by a plain army has a chance of {chance}.",
            chance=formats.percent(after),
        )
    # Translators: "It" is the suggested defense. {before} and {after} are percentages.
    return t(
        "It cuts the chance of an attack by a plain army from {before} to {after}.",
        before=formats.percent(before),
        after=formats.percent(after),
    )


def _city(state: State, island: Island) -> str:
    own, other = state.rules.own_roll_pay, state.rules.other_roll_pay
    if own.city == own.village and other.city and not other.village:
        return t(
            "A city also pays you {cards} when an opponent rolls a {number}.",
            cards=counted(other.city, island.resource),
            number=island.number,
        )
    if pays := _pay(state, island, "city"):
        return pays
    # Translators: "It" is the suggested city. {bonus} is added to its die, as in "+1".
    return t(
        "It pays nothing, but an attacked city gets {bonus}.",
        bonus=signed(state.rules.combat_table.city),
    )


def _pay(state: State, island: Island, base: Base) -> str:
    """What a base would pay there. Empty if it would pay nothing."""
    own, other = state.rules.own_roll_pay.of(base), state.rules.other_roll_pay.of(base)
    values = {"cards": counted(own or other, island.resource), "number": str(island.number)}
    if own and other:
        # Translators: "It" is a village or a city. {other_count} is a bare number of such cards.
        return t(
            "It pays you {cards} whenever you roll a {number}, "
            "and {other_count} when an opponent does.",
            other_count=other,
            **values,
        )
    if other:
        # Translators: "It" is a village or a city. {cards} is as in "2 wood".
        return t("It pays you {cards} whenever an opponent rolls a {number}.", **values)
    # Translators: "It" is a village or a city. {cards} is as in "2 wood".
    return t("It pays you {cards} whenever you roll a {number}.", **values) if own else ""
