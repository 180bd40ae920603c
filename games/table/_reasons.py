"""Why a move is suggested, in a player's words. The figures are the engine's."""

from games.bots.player import horizon_of
from games.bots.position import position_of
from games.bots.routes import strike
from games.bots.styles import NORMAL
from games.engine import actions, turn
from games.engine.building import PIECE_NAMES
from games.engine.combat import chances, defender_of
from games.engine.dice import ScriptedDice
from games.engine.outlook import expected_income, quotes
from games.engine.state import State
from games.narration import percent


def reason_for(state: State, seat: int, goal: actions.Action, sailed: bool) -> str:
    """`state` is the one in which `goal` is done, after the trades and sailing that it takes."""
    match goal:
        case actions.PlaceCastle():
            return "It has room to grow, and is hard for rivals to reach."
        case actions.Roll():
            return "Every turn begins with your income."
        case actions.PickWild():
            return _wild(state, seat, goal)
        case actions.Attack():
            return _attack(state, seat, goal)
        case actions.Build():
            return strike_in_words(state, seat) or _build(state, seat, goal)
        case actions.Upgrade(_, army):
            return (
                strike_in_words(state, seat)
                or f"It then adds {army + 1} to its die when it attacks."
            )
    if sailed:
        return "That keeps your boats and armies further from attack."
    if any(quote.bank_trades is not None for quote in quotes(state, seat)):
        return "Nothing that you can buy now is worth its cards. They stay with you."
    return "You can’t pay for anything more. Your cards stay with you."


def _wild(state: State, seat: int, pick: actions.PickWild) -> str:
    after, _ = turn.apply(state, seat, pick, ScriptedDice())
    move = NORMAL.move(position_of(after, seat), horizon_of(after, seat))
    if move is None or move.kind == "attack":
        return "It is the best card to save towards your next village."
    ware = "an upgrade" if move.level else PIECE_NAMES[move.kind]
    return f"With it you can pay for {ware}."


def strike_in_words(state: State, seat: int) -> str:
    """Empty unless the suggestions are going for a castle in this turn."""
    position = position_of(state, seat)
    chance, step = strike(position)
    worth_it = chance >= NORMAL.daring / (3 if position.fighting else 1)
    if not (step and worth_it):
        return ""
    about = min(95, 5 * round(20 * chance))
    return f"It is a step towards taking a castle in this turn, with a chance of about {about}%."


def _attack(state: State, seat: int, attack: actions.Attack) -> str:
    held = state.islands[attack.target]
    odds = percent(chances(attack.army, defender_of(held), state.rules))
    if odds == 100:
        return "Only boats are there, so you win without dice."
    if held.castle:
        gain = "wins the game" if len(state.seats_in) == 2 else "puts its player out"
    else:
        gain = (
            "opens the way to a castle"
            if strike_in_words(state, seat)
            else "clears the island for you"
        )
    return f"You win {odds}% of the time, which {gain}. If you lose, you lose only that army."


def _build(state: State, seat: int, build: actions.Build) -> str:
    island, rules = state.board.islands[build.island], state.rules
    match build.piece:
        case "village":
            pay = f"{rules.own_roll_pay.village} {island.resource}"
            is_new = not expected_income(state, seat)[island.resource]
            first = f", and no island of yours gives {island.resource} yet" if is_new else ""
            return f"It pays you {pay} whenever you roll a {island.number}{first}."
        case "city":
            pay = f"{rules.other_roll_pay.city} {island.resource}"
            return f"A city also pays you {pay} when a rival rolls a {island.number}."
        case "boat":
            return "You need a boat there to reach new islands, and to attack."
        case "army":
            return "A rival is within reach. An army can attack, and guards the island it is on."
    held = state.islands[build.island]
    before, after = (
        percent(chances(0, defender_of(each), rules))
        for each in (held, held._replace(defense=True))
    )
    return f"A rival is next door. It cuts a plain army’s chance here from {before}% to {after}%."
