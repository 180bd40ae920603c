"""The one hint for a player's screen: on what matters now, unless they know it already.

Hints explain rules and repeat odds that the page shows anyway, so rated games have them too.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.threats import Threat
from games.engine.actions import Build
from games.engine.cards import describe_price
from games.engine.combat import is_firmer
from games.engine.outlook import prospects
from games.engine.state import State
from games.narration import odds_in_words
from games.table import advice
from games.table.choices import Choices
from games.table.hint_progress import Subject, has_settled, knows
from games.table.reader import Reader
from languages.messages import t

_LARGE_HAND = 8


class Hint(NamedTuple):
    subject: str = ""
    text: str = ""


class _Turn(NamedTuple):
    state: State
    seat: int
    choices: Choices
    threats: Sequence[Threat]

    def name(self, island: str) -> str:
        return self.state.board.islands[island].name


def hint_for(reader: Reader, threats: Sequence[Threat]) -> Hint:
    """For a reader who is to move."""
    user, state, seat, choices = reader.user, reader.table.state, reader.seat, reader.choices
    if user is None or seat is None or not user.show_hints:
        return Hint()
    if choices:
        now = _Turn(state, seat, choices, threats)
        for subject, words in _BY_URGENCY:
            if not knows(user, subject) and (text := words(now)):
                return Hint(subject, text)
    if not knows(user, Subject.OPENING) and (text := advice.hint(state, seat, choices)):
        return Hint(Subject.OPENING, text)
    return Hint()


def _castle(now: _Turn) -> str:
    if not (now.threats and now.state.islands[now.threats[0].target].castle):
        return ""
    source = now.threats[0].source
    held = now.state.islands.get(source)
    name = now.name(source)
    if held is None or held.seat == now.seat:
        plan = t("The attack would come from {island}, so try to hold it.", island=name)
    else:
        plan = t("The attack would come from {island}, so try to take it.", island=name)
    return " ".join([t("If your castle falls, you are out."), plan])


def _threat(now: _Turn) -> str:
    for threat in now.threats:
        held, name = now.state.islands[threat.target], now.name(threat.target)
        base = held._replace(base=held.base or "village")
        helps = is_firmer(base._replace(defense=True), held, now.state.rules)
        if not held.owned:
            if helps:
                return t(
                    "{island} is in danger. Sail away, or build a village and a defense there.",
                    island=name,
                )
            return t(
                "{island} is in danger. Sail away, or you may lose what is there.", island=name
            )
        if helps:
            price = describe_price(now.state.rules.costs.defense)
            return t(
                "{island} is in danger. A defense there makes it harder to take. It costs {cards}.",
                island=name,
                cards=price,
            )
    return ""


def _attack(now: _Turn) -> str:
    for odds, attack in now.choices.attacks[:1]:
        return t(
            "You can attack {island}, and win {chance} of the time. "
            "If you lose, you lose only that army.",
            island=now.name(attack.target),
            chance=odds_in_words(odds),
        )
    for chance in prospects(now.state, now.seat):
        if not chance.needs:
            source, target = now.name(chance.attack.source), now.name(chance.attack.target)
            return t(
                "Bring a boat and an army to {source}, and you can attack {target}.",
                source=source,
                target=target,
            )
    return ""


def _settling(now: _Turn) -> str:
    state = now.state
    if state.round > advice.LAST_HINTED_ROUND and has_settled(state, now.seat):
        return ""
    return advice.next_to_settle(state, now.seat, now.choices)


def _armies(now: _Turn) -> str:
    state, mine = now.state, now.state.held_by(now.seat)
    if any(held.armies for held in mine.values()):
        return ""
    theirs = {island: held for island, held in state.islands.items() if island not in mine}
    front = {near for island in theirs for near in state.board.neighbours[island]}
    if front.isdisjoint(mine) and not any(held.armies for held in theirs.values()):
        return ""
    builds = (quote.action for quote in now.choices.quotes if isinstance(quote.action, Build))
    sites = [build.island for build in builds if build.piece == "army"]
    if not sites:
        return ""
    site = now.name(max(sites, key=front.__contains__))
    price = describe_price(state.rules.costs.army)
    if state.rules.army_guards:
        return t(
            "Armies guard islands and attack by boat. Build one on {island}, for {cards}.",
            island=site,
            cards=price,
        )
    return t("Armies attack by boat. Build one on {island}, for {cards}.", island=site, cards=price)


def _hand(now: _Turn) -> str:
    count = sum(now.state.hands[now.seat])
    if count < _LARGE_HAND or all(quote.bank_trades is None for quote in now.choices.quotes):
        return ""
    return t(
        "You have {count} card, so build something. The bank can trade for missing cards.",
        "You have {count} cards, so build something. The bank can trade for missing cards.",
        count=count,
    )


_BY_URGENCY = (
    (Subject.CASTLE, _castle),
    (Subject.THREAT, _threat),
    (Subject.ATTACK, _attack),
    (Subject.OPENING, _settling),
    (Subject.ARMIES, _armies),
    (Subject.HAND, _hand),
)
