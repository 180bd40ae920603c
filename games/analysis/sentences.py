"""Words a review's advice and reasons. Their kinds and their values' names are stored for good."""

from collections.abc import Callable, Sequence
from typing import Any

from games.analysis.results import Answer, Mistake, Sentence
from games.analysis.words import Pieces, hundredths
from games.engine.cards import describe
from games.engine.terms import all_of, one, term
from languages.formats import capitalised, listed, number, percent
from languages.messages import Message, t

_OLD_YOUR = "\ue000"  # stands for "your" or a name, in a reason that was stored in English

_ADVICE = {
    "pick": Message("Take {resource} as the wild card."),
    "skip_trade": Message("Skip the trade."),
    "hold_back": Message("Don't attack {island}."),
    # Translators: the same pieces as in the turn that was really played.
    "build_same": Message("Build the same."),
    # Translators: {builds} is like "a village on Anvil, and an army on Kiln".
    "build": Message("Build {builds}."),
    # Translators: {upgrades} is like "an upgrade on Anvil and 2 upgrades on Kiln".
    "upgrade": Message("Buy {upgrades}."),
    "save": Message("Save the cards."),
    "attack": Message("Attack {islands}."),
    "attack_upgraded": Message("Attack {islands} with the +{level} army."),
    "attack_plain": Message("Attack {islands} with a plain army."),
    "attack_from": Message("Attack {islands} from {island}."),
    # Translators: where they should stand when the turn ends. {fleets} is like "2 boats on Anvil".
    "post": Message("End with {fleets}."),
    "end": Message("End the turn as it stands."),
}
_REASONS = {
    # Translators: in a review, "that" is the bot's better turn and "the real turn" was played.
    "win": Message("That would have won the game in this very turn."),
    "win_instead": Message("That would have won the game in this very turn, instead of {real}."),
    # Translators: {a_chance} is like "a 58% chance".
    "may_win": Message("That would have had {a_chance} to win the game in this very turn."),
    # Translators: {a_chance} is like "a 58% chance". {real} is the real turn's, like "12%".
    "may_win_instead": Message(
        "That would have had {a_chance} to win the game in this very turn, instead of {real}."
    ),
    # Translators: {a_chance} is like "a 58% chance".
    "strike": Message("That had {a_chance} of taking the castle on {island} in this turn."),
    # Translators: {a_chance} is like "a 58% chance". {real} is the real turn's, like "12%".
    "strike_instead": Message(
        "That had {a_chance} of taking the castle on {island} in this turn, instead of {real}."
    ),
    # Translators: {a_chance} is like "a 58% chance".
    "later_strike": Message(
        "Attacking again had {a_chance} of taking the castle on {island} in this turn."
    ),
    # Translators: {a_chance} is like "a 58% chance". {real} is the real turn's, like "12%".
    "later_strike_instead": Message(
        "Attacking again had {a_chance} of taking the castle on {island} in this turn, "
        "instead of {real}."
    ),
    # Translators: {a_chance} is like "a 58% chance".
    "threat": Message(
        "That would have threatened the castle on {island}: {a_chance} of taking it next turn "
        "unless it was stopped."
    ),
    # Translators: {a_chance} is like "a 58% chance". {real} is the real turn's, like "12%".
    "threat_instead": Message(
        "That would have threatened the castle on {island}: {a_chance} of taking it next turn "
        "unless it was stopped, instead of {real}."
    ),
    # Translators: {piece} is like "a defense". {real} and {better} are like "41%".
    "castle_guard": Message(
        "{piece} on {island} would have cut the chance of your castle falling next turn "
        "from {real} to {better}."
    ),
    # Translators: {real} and {better} are like "41%".
    "castle": Message(
        "That would have cut the chance of your castle falling next turn from {real} to {better}."
    ),
    # Translators: {real} and {better} are like "41%".
    "castle_average": Message(
        "That would have cut the chance of your castle falling next turn from {real} to {better} "
        "on average."
    ),
    # Translators: {piece} is like "a defense". {real} and {better} are like "41%".
    "guard": Message(
        "{piece} on {island} would have cut the chance of losing that island next turn "
        "from {real} to {better}."
    ),
    # Translators: {pieces} is like "an army and 2 boats". {a_chance} is like "a 58% chance".
    "exposed": Message(
        "The real turn left {pieces} on {island}, which an opponent had {a_chance} of taking "
        "next turn."
    ),
    # Translators: {real} and {better} are like "41%".
    "better_odds": Message(
        "That would have raised the chance of taking {island} from {real} to {better}."
    ),
    # Translators: {a_chance} is like "a 58% chance".
    "poor_odds": Message("The attack on {island} had {a_chance} of failing and losing an army."),
    # Translators: {a_chance} is like "a 58% chance". {pieces} is like "a city and a boat".
    "prize": Message("That had {a_chance} of taking {island}, where an opponent had {pieces}."),
    # Translators: {pieces} is like "a city and a boat".
    "sure_prize": Message("That was sure to take {island}, where an opponent had {pieces}."),
    "islands": Message(
        "Islands decide the game after round {round}, and that would have brought your count "
        "to {better_count}, instead of {real_count}."
    ),
    "islands_average": Message(
        "Islands decide the game after round {round}, and that would have brought your count "
        "to {better_count} on average, instead of {real_count}."
    ),
    # Translators: both numbers have a decimal, like 0.8.
    "income": Message(
        "With that, your islands would have paid {better_income} cards a round, "
        "instead of {real_income}."
    ),
    # Translators: both numbers have a decimal, like 0.8.
    "income_average": Message(
        "With that, your islands would have paid {better_income} cards a round on average, "
        "instead of {real_income}."
    ),
    "new_resource": Message("{island} pays {resource}, which none of your other bases did."),
    "claim": Message("Claiming {island} means that an opponent must fight for it."),
    # Translators: {gave} and {got} are like "2 wood and 1 ore".
    "trade": Message("The trade gave away {gave} for {got}."),
    # Translators: {bought} is how many cards the bank gave in return.
    "bank": Message(
        "The real turn gave the bank {count} card for {bought}.",
        "The real turn gave the bank {count} cards for {bought}.",
    ),
    # Translators: all four are numbers of cards: "6 cards for 3, where 2 for 1 would have done".
    "bank_less": Message(
        "The real turn gave the bank {count} card for {bought}, where {fewer_paid} for "
        "{fewer_bought} would have done.",
        "The real turn gave the bank {count} cards for {bought}, where {fewer_paid} for "
        "{fewer_bought} would have done.",
    ),
    "kept": Message(
        "That would have kept a card for later, instead of {real_count}.",
        "That would have kept {count} cards for later, instead of {real_count}.",
    ),
    "no_boat": Message("Without a boat, no island can be claimed or attacked."),
    "idle": Message(
        "The real turn ended with {count} card unspent.",
        "The real turn ended with {count} cards unspent.",
    ),
    # Translators: {better} and {real} are like "41%".
    "opinion": Message(
        "No one thing stands out, but the bot puts your chance to win at {better} that way, "
        "instead of {real}."
    ),
}
_FOR_OTHERS = {
    # Translators: {piece} is like "a defense". {real} and {better} are like "41%".
    "castle_guard": Message(
        "{piece} on {island} would have cut the chance of {name}'s castle falling next turn "
        "from {real} to {better}."
    ),
    # Translators: {real} and {better} are like "41%".
    "castle": Message(
        "That would have cut the chance of {name}'s castle falling next turn "
        "from {real} to {better}."
    ),
    # Translators: {real} and {better} are like "41%".
    "castle_average": Message(
        "That would have cut the chance of {name}'s castle falling next turn "
        "from {real} to {better} on average."
    ),
    "islands": Message(
        "Islands decide the game after round {round}, and that would have brought {name}'s count "
        "to {better_count}, instead of {real_count}."
    ),
    "islands_average": Message(
        "Islands decide the game after round {round}, and that would have brought {name}'s count "
        "to {better_count} on average, instead of {real_count}."
    ),
    # Translators: both numbers have a decimal, like 0.8.
    "income": Message(
        "With that, {name}'s islands would have paid {better_income} cards a round, "
        "instead of {real_income}."
    ),
    # Translators: both numbers have a decimal, like 0.8.
    "income_average": Message(
        "With that, {name}'s islands would have paid {better_income} cards a round on average, "
        "instead of {real_income}."
    ),
    "new_resource": Message("{island} pays {resource}, which none of {name}'s other bases did."),
    # Translators: {better} and {real} are like "41%".
    "opinion": Message(
        "No one thing stands out, but the bot puts {name}'s chance to win at {better} that way, "
        "instead of {real}."
    ),
}
_SENTENCES = _ADVICE | _REASONS
_CHANCES = ("a_chance", "better", "real")


def sentence(kind: str, **values: Any) -> Sentence:
    kept = {key: hundredths(value) if key in _CHANCES else value for key, value in values.items()}
    return {"kind": kind, **kept}


def advice_in(answer: Answer) -> str:
    advice = answer["advice"]
    return advice if isinstance(advice, str) else told(advice)


def reason_for(mistake: Mistake, name: str | None = None) -> str:
    """The mistake's reason, worded for the player who made it or, with their `name`, for others."""
    if isinstance(reason := mistake["reason"], str):
        return reason.replace(_OLD_YOUR, "your" if name is None else f"{name}'s")
    return told(reason, name)


def gives_chance_to_win(mistake: Mistake) -> bool:
    """Whether its reason does."""
    if isinstance(reason := mistake["reason"], str):
        return "chance to win" in reason
    return reason[0]["kind"] in ("opinion", "may_win", "may_win_instead")


def told(sentences: Sequence[Sentence], name: str | None = None) -> str:
    return " ".join(_worded(each, name) for each in sentences)


def _worded(stored: Sentence, name: str | None) -> str:
    kind = stored["kind"]
    message = _FOR_OTHERS[kind] if name is not None and kind in _FOR_OTHERS else _SENTENCES[kind]
    values = {key: _VALUES[key](each) if key in _VALUES else each for key, each in stored.items()}
    text = message.filled(name=name, **values)
    return capitalised(text) if "piece" in values else text


def _a_chance(figure: int) -> str:
    if figure in (8, 11, 18) or 80 <= figure < 90:
        # Translators: the same as "a {percent} chance". English says "an" before 8, 11 and 18.
        return t("an {percent} chance", percent=percent(figure))
    # Translators: a noun phrase, as in "That had a 58% chance of taking Anvil."
    return t("a {percent} chance", percent=percent(figure))


def _placed(pieces: Pieces, islands: list[str]) -> str:
    if islands[1:]:
        # Translators: a noun phrase, as in "Build a village each on Anvil and Kiln."
        return t("{pieces} each on {islands}", pieces=all_of(pieces), islands=islands)
    # Translators: a noun phrase, as in "Build a village and an army on Anvil."
    return t("{pieces} on {island}", pieces=all_of(pieces), island=islands[0])


def _builds(groups: list[Any]) -> str:
    *others, last = (_placed(*each) for each in groups)
    # Translators: ends a list whose items hold "and": "a city and a boat on A, and an army on B".
    return t("{others}, and {last}", others=", ".join(others), last=last) if others else last


def _places(groups: list[Any]) -> str:
    return listed(_placed(*each) for each in groups)


def _count(figure: float) -> str:
    return number(figure, 1 if figure % 1 else 0)


_VALUES: dict[str, Callable[[Any], str]] = {
    "a_chance": _a_chance,
    "better": percent,
    "real": percent,
    "better_count": _count,
    "real_count": _count,
    "better_income": lambda cards: number(cards, 1),
    "real_income": lambda cards: number(cards, 1),
    "resource": term,
    "gave": describe,
    "got": describe,
    "piece": one,
    "pieces": all_of,
    "builds": _builds,
    "upgrades": _places,
    "fleets": _places,
}
