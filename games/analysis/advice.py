"""What a review says of a better turn: what to do, in a few short sentences, and why."""

from collections import Counter

from games.analysis.decisions import Verdict
from games.analysis.facts import comparison_of, facts_for, idle_cards
from games.analysis.judge import Weighed
from games.analysis.lines import Line, line_ending, odds_of
from games.analysis.results import Answer, Mistake, Sequel
from games.analysis.words import YOUR, capital, fleet_of, how_many, name_of, percent
from games.engine.action_format import action_to_json
from games.engine.actions import Attack, BankTrade, Build, EndTurn, PickWild, Sail, Trade, Upgrade
from games.engine.state import Holding, State
from languages.formats import listed


def advice_for(state: State, line: Line, played: Line) -> str:
    """Tells in words how the line differs from the played one."""
    picks = [each for each in line.actions if isinstance(each, PickWild)]
    parts = [
        f"take {pick.resource} as the wild card" for pick in picks if pick not in played.actions
    ]
    if any(isinstance(action, Trade) for action in played.actions):
        parts.append("skip the trade")
    attack, attacks = played.actions[-1], [one for one in line.actions if isinstance(one, Attack)]
    if isinstance(attack, Attack) and not isinstance(line.actions[-1], Attack):
        parts.append(f"don't attack {name_of(state, attack.target)}")
    bought, instead = _purchases(state, line), _purchases(state, played)
    if bought:
        parts += ["build the same"] if bought == instead else bought
    elif instead or any(isinstance(action, BankTrade) for action in played.actions):
        parts.append("save the cards")
    if attacks:
        targets = listed([name_of(state, each.target) for each in attacks])
        parts.append(f"attack {targets}{_with_which(line, played)}")
    if not isinstance(line.actions[-1], Attack):
        parts += _posts(state, line, played)
    return " ".join(f"{capital(part)}." for part in parts or ["end the turn as it stands"])


def _purchases(state: State, line: Line) -> list[str]:
    """A village that becomes a city at once is told as the city."""
    builds = Counter(
        action
        for action in line.actions
        if isinstance(action, Build)
        and not (action.piece == "village" and Build("city", action.island) in line.actions)
    )
    upgrades = Counter(action.island for action in line.actions if isinstance(action, Upgrade))
    bettered = [
        f"{how_many('upgrade', count)} on {name_of(state, island)}"
        for island, count in upgrades.items()
    ]
    return [
        *([f"build {_pieces(state, builds)}"] if builds else []),
        *([f"buy {listed(bettered)}"] if upgrades else []),
    ]


def _pieces(state: State, builds: Counter[Build]) -> str:
    """As in "a village each on Anvil and Kiln, and a village and an army on Cinder"."""
    on: dict[str, list[str]] = {}
    for build, count in builds.items():
        on.setdefault(name_of(state, build.island), []).append(how_many(build.piece, count))
    alike: dict[str, list[str]] = {}
    for name, things in on.items():
        alike.setdefault(listed(things), []).append(name)
    told = [
        f"{things}{' each' if names[1:] else ''} on {listed(names)}"
        for things, names in alike.items()
    ]
    return ", and ".join(filter(None, (", ".join(told[:-1]), told[-1])))


def _with_which(line: Line, played: Line) -> str:
    """The army and its port, where only they tell the two attacks apart."""
    mine, theirs = line.actions[-1], played.actions[-1]
    if not (isinstance(mine, Attack) and isinstance(theirs, Attack)):
        return ""
    if mine.target != theirs.target:
        return ""
    if mine.army != theirs.army:
        return f" with the +{mine.army} army" if mine.army else " with a plain army"
    return f" from {name_of(line.last, mine.source)}" if mine.source != theirs.source else ""


def _posts(state: State, line: Line, played: Line) -> list[str]:
    """Where boats and armies end the turn, if the played line has them elsewhere."""
    sailings = [each for each in (*line.actions, *played.actions) if isinstance(each, Sail)]
    ports = {island for each in sailings for island in (each.source, each.target)}
    posts = [
        f"{listed(fleet)} on {name_of(state, island)}"
        for island, held in line.last.islands.items()
        if island in ports
        and held.seat == state.seat
        and (fleet := fleet_of(held))
        and fleet != fleet_of(played.last.islands.get(island, Holding(held.seat)))
    ]
    return [f"end with {listed(posts)}"] if posts else []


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


def reason_for(mistake: Mistake, name: str | None = None) -> str:
    """The mistake's reason, worded for the player who made it or, with their `name`, for others."""
    return mistake["reason"].replace(YOUR, "your" if name is None else f"{name}'s")


def why_better(seat: int, verdict: Verdict) -> str:
    both = comparison_of(verdict.decision.state, verdict.played, verdict.best)
    fact = max(facts_for(both, verdict.cost), default=None)
    text = fact.text if fact else _opinion(seat, verdict)
    return " ".join(filter(None, (text, idle_cards(both))))


def _opinion(seat: int, verdict: Verdict) -> str:
    better, played = (percent(each.shares[seat]) for each in (verdict.best, verdict.played))
    return (
        f"No one thing stands out, but the bot puts {YOUR} chance to win at {better} "
        f"that way, instead of {played}."
    )
