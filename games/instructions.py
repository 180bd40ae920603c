"""Moves that are still to be made, each as a sentence that tells the reader to make it."""

from collections.abc import Iterable
from itertools import groupby

from games.engine import actions
from games.engine.cards import NO_CARDS, describe, gain
from games.engine.state import State
from games.engine.terms import one, term
from games.narration import describe_armies
from languages.messages import t


def move_by_move(state: State, moves: Iterable[actions.Action]) -> list[str]:
    """Sentences that leave nothing out. On the page, combat begins with the first attack."""
    told = []
    for kind, run in groupby(moves, type):
        if kind is actions.BankTrade:
            told.append(trades_in_words(state, run))
        elif kind is not actions.BeginCombat:
            for action, alike in groupby(run):
                told.append(action_in_words(state, action))
                if (times := len(list(alike))) > 1:
                    # Translators: Follows a move, such as "Build a boat on Anvil."
                    told[-1] += " " + t(
                        "Do that {count} time.", "Do that {count} times.", count=times
                    )
    return told


def trades_in_words(state: State, trades: Iterable[actions.Action]) -> str:
    given = got = NO_CARDS
    for trade in trades:
        assert isinstance(trade, actions.BankTrade)
        given, got = gain(given, trade.give, state.rules.bank_rate), gain(got, trade.get)
    # Translators: {given} and {got} are cards, as in "4 wood".
    return t("Give the bank {given} for {got}.", given=describe(given), got=describe(got))


def action_in_words(state: State, action: actions.Action) -> str:
    islands = state.board.islands
    match action:
        case actions.PlaceCastle(island):
            return t("Place your castle on {island}.", island=islands[island].name)
        case actions.Roll():
            return t("Roll the dice.") if state.rolls_left > 1 else t("Roll the die.")
        case actions.PickWild(resource):
            return t("Take {resource}.", resource=term(resource))
        case actions.Build(piece, island):
            # Translators: {piece} is as in "a boat".
            return t("Build {piece} on {island}.", piece=one(piece), island=islands[island].name)
        case actions.Upgrade(island, army):
            name = islands[island].name
            return t("Upgrade an army on {island} to +{level}.", island=name, level=army + 1)
        case actions.Sail(source, target, armies):
            start, end = islands[source].name, islands[target].name
            if not armies:
                return t("Sail from {source} to {target}.", source=start, target=end)
            return t(
                "Sail from {source} to {target} with {armies}.",
                source=start,
                target=end,
                armies=describe_armies(armies),
            )
        case actions.Attack(source, target, army):
            # Translators: {army} is as in "a +1 army".
            return t(
                "Attack {target} from {source} with {army}.",
                target=islands[target].name,
                source=islands[source].name,
                army=describe_armies([army]),
            )
    return t("End your turn.")
