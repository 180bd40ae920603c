"""Moves that are still to be made, in words: "build a boat on Anvil"."""

from collections.abc import Iterable
from itertools import groupby

from games.engine import actions
from games.engine.building import PIECE_NAMES
from games.engine.cards import NO_CARDS, describe, gain
from games.engine.state import State
from games.narration import describe_armies


def move_by_move(state: State, moves: Iterable[actions.Action]) -> list[str]:
    """Sentences that leave nothing out. On the page, combat begins with the first attack."""
    told = []
    for kind, run in groupby(moves, type):
        if kind is actions.BankTrade:
            told.append(trades_in_words(state, run))
        elif kind is not actions.BeginCombat:
            for action, alike in groupby(run):
                words, times = action_in_words(state, action), len(list(alike))
                told.append(f"{words} ({times} times)" if times > 1 else words)
    return [f"{text[0].upper()}{text[1:]}." for text in told]


def trades_in_words(state: State, trades: Iterable[actions.Action]) -> str:
    given = got = NO_CARDS
    for trade in trades:
        assert isinstance(trade, actions.BankTrade)
        given, got = gain(given, trade.give, state.rules.bank_rate), gain(got, trade.get)
    return f"give the bank {describe(given)} for {describe(got)}"


def action_in_words(state: State, action: actions.Action) -> str:
    islands = state.board.islands
    match action:
        case actions.PlaceCastle(island):
            return f"place your castle on {islands[island].name}"
        case actions.Roll():
            return "roll the dice" if state.rolls_left > 1 else "roll the die"
        case actions.PickWild(resource):
            return f"take {resource}"
        case actions.Build(piece, island):
            return f"build {PIECE_NAMES[piece]} on {islands[island].name}"
        case actions.Upgrade(island, army):
            return f"upgrade an army on {islands[island].name} to +{army + 1}"
        case actions.Sail(source, target, armies):
            start, end = islands[source].name, islands[target].name
            if armies:
                return f"sail from {start} to {end} with {describe_armies(armies)}"
            return f"sail from {start} to {end}"
        case actions.Attack(source, target, army):
            force = describe_armies([army])
            return f"attack {islands[target].name} from {islands[source].name} with {force}"
    return "end your turn"
