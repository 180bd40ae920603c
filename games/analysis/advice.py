"""A line in a few short sentences, leaving out the sailing and bank trades that only serve it."""

from collections import Counter

from games.analysis.lines import Line
from games.analysis.words import capital, counted, fleet_of, name_of
from games.engine.actions import Attack, BankTrade, Build, PickWild, Sail, Trade, Upgrade
from games.engine.cards import listed
from games.engine.state import Holding, State


def advice_for(state: State, line: Line, played: Line) -> str:
    """Tells what differs from the played line."""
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
        f"{counted('upgrade', count)} on {name_of(state, island)}"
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
        on.setdefault(name_of(state, build.island), []).append(counted(build.piece, count))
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
