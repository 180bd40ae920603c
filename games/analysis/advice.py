"""What a review says of a better turn: what to do, in a few short sentences, and why."""

from collections import Counter
from typing import Any

from games.analysis.decisions import Verdict
from games.analysis.facts import comparison_of, facts_for, idle_cards, weightiest
from games.analysis.judge import Weighed
from games.analysis.lines import Line, line_ending, odds_of
from games.analysis.results import Answer, Sentence, Sequel
from games.analysis.sentences import sentence
from games.analysis.words import Pieces, fleet_of, name_of
from games.engine.action_format import action_to_json
from games.engine.actions import Attack, BankTrade, Build, EndTurn, PickWild, Sail, Trade, Upgrade
from games.engine.state import Holding, State


def advice_for(state: State, line: Line, played: Line) -> list[Sentence]:
    """Tells how the line differs from the played one."""
    picks = [each for each in line.actions if isinstance(each, PickWild)]
    parts = [
        sentence("pick", resource=pick.resource) for pick in picks if pick not in played.actions
    ]
    if any(isinstance(action, Trade) for action in played.actions):
        parts.append(sentence("skip_trade"))
    attack, attacks = played.actions[-1], [one for one in line.actions if isinstance(one, Attack)]
    if isinstance(attack, Attack) and not isinstance(line.actions[-1], Attack):
        parts.append(sentence("hold_back", island=name_of(state, attack.target)))
    bought, instead = _purchases(state, line), _purchases(state, played)
    if bought:
        parts += [sentence("build_same")] if bought == instead else bought
    elif instead or any(isinstance(action, BankTrade) for action in played.actions):
        parts.append(sentence("save"))
    if attacks:
        parts.append(_attack([name_of(state, each.target) for each in attacks], line, played))
    if not isinstance(line.actions[-1], Attack):
        parts += _posts(state, line, played)
    return parts or [sentence("end")]


def _purchases(state: State, line: Line) -> list[Sentence]:
    """A village that becomes a city at once is told as the city."""
    builds = Counter(
        action
        for action in line.actions
        if isinstance(action, Build)
        and not (action.piece == "village" and Build("city", action.island) in line.actions)
    )
    upgrades = Counter(action.island for action in line.actions if isinstance(action, Upgrade))
    bettered = [
        [[["upgrade", count]], [name_of(state, island)]] for island, count in upgrades.items()
    ]
    return [
        *([sentence("build", builds=_grouped(state, builds))] if builds else []),
        *([sentence("upgrade", upgrades=bettered)] if upgrades else []),
    ]


def _grouped(state: State, builds: Counter[Build]) -> list[Any]:
    """Pairs each set of pieces with the islands that get it."""
    on: dict[str, Pieces] = {}
    for build, count in builds.items():
        on.setdefault(name_of(state, build.island), []).append([build.piece, count])
    alike: dict[str, list[Any]] = {}
    for name, pieces in on.items():
        alike.setdefault(repr(pieces), [pieces, []])[1].append(name)
    return list(alike.values())


def _attack(targets: list[str], line: Line, played: Line) -> Sentence:
    """Names the army or its port, where only they tell the two attacks apart."""
    mine, theirs = line.actions[-1], played.actions[-1]
    if isinstance(mine, Attack) and isinstance(theirs, Attack) and mine.target == theirs.target:
        if mine.army != theirs.army:
            kind = "attack_upgraded" if mine.army else "attack_plain"
            return sentence(kind, islands=targets, level=mine.army)
        if mine.source != theirs.source:
            return sentence("attack_from", islands=targets, island=name_of(line.last, mine.source))
    return sentence("attack", islands=targets)


def _posts(state: State, line: Line, played: Line) -> list[Sentence]:
    """Where boats and armies end the turn, if the played line has them elsewhere."""
    sailings = [each for each in (*line.actions, *played.actions) if isinstance(each, Sail)]
    ports = {island for each in sailings for island in (each.source, each.target)}
    posts = [
        [fleet, [name_of(state, island)]]
        for island, held in line.last.islands.items()
        if island in ports
        and held.seat == state.seat
        and (fleet := fleet_of(held))
        and fleet != fleet_of(played.last.islands.get(island, Holding(held.seat)))
    ]
    return [sentence("post", fleets=posts)] if posts else []


def answer_of(state: State, better: Weighed, played: Line) -> Answer:
    line, then = better.line, list[Sequel]()
    can_win = odds_of(line.last, line.actions[-1]) > 0
    for index, ((odds, after), sequel) in enumerate(
        zip(line.outcomes, better.sequels, strict=True)
    ):
        if sequel:
            answer = answer_of(after, sequel, line_ending((EndTurn(),), after))
            then.append({"won": can_win and not index, "odds": round(odds, 4), **answer})
    return {
        "better": [{"seat": state.seat, **action_to_json(action)} for action in line.actions],
        "advice": advice_for(state, line, played),
        "then": then,
    }


def why_better(seat: int, verdict: Verdict) -> list[Sentence]:
    both = comparison_of(verdict.decision.state, verdict.played, verdict.best)
    better, played = verdict.best.shares[seat], verdict.played.shares[seat]
    fact = weightiest(facts_for(both, verdict.cost))
    return [fact or sentence("opinion", better=better, real=played), *idle_cards(both)]
