"""Facts in favour of the better line. They come from the rules, never from the evaluation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from games.analysis.judge import Weighed
from games.analysis.lines import Line, odds_of
from games.analysis.results import Sentence
from games.analysis.sentences import sentence, told
from games.analysis.words import fleet_of, hundredths, name_of, pieces_of
from games.bots.threats import chance_to_take, danger_to
from games.engine.actions import Attack, BankTrade, Trade
from games.engine.combat import defender_of
from games.engine.income import pay_per_round
from games.engine.outlook import expected_income
from games.engine.state import Holding, State
from languages.current import ENGLISH, using

Endings = list[tuple[float, State]]

_NOTABLE = 0.05  # a difference between two chances
_CASTLE = 30.0  # in cards, as all weights are
_IDLE_CARDS = 6
_MOST_FOR_A_CARD = 0.05  # of the chance to win
_MOST_ISLANDS = 6  # whose danger is worked out


class Comparison(NamedTuple):
    seat: int
    state: State
    played: Line
    better: Line
    played_ends: Endings
    better_ends: Endings
    conquests: dict[str, float]  # the better turn's chance of each island that it may attack

    def means(self, measure: Callable[[State], float]) -> tuple[float, float]:
        """The measure's average at the end of the played turn and of the better one."""
        played, better = (
            sum(odds * measure(end) for odds, end in ends)
            for ends in (self.played_ends, self.better_ends)
        )
        return played, better

    @property
    def is_certain(self) -> bool:
        return len(self.played_ends) == len(self.better_ends) == 1

    def averaged(self, kind: str) -> str:
        """The kind of sentence for a figure from `means`."""
        return kind if self.is_certain else f"{kind}_average"


class Fact(NamedTuple):
    weight: float
    sentence: Sentence


def comparison_of(state: State, played: Weighed, better: Weighed) -> Comparison:
    assert state.seat is not None
    conquests: dict[str, float] = defaultdict(float)
    for reached, (line, _, _) in better.branches():
        *sure, last = line.actions
        for action, odds in (*((each, 1.0) for each in sure), (last, odds_of(line.last, last))):
            if isinstance(action, Attack):
                conquests[action.target] += reached * odds
    ends = played.endings(), better.endings()
    return Comparison(state.seat, state, played.line, better.line, *ends, conquests)


def facts_for(both: Comparison, cost: float) -> Iterator[Fact]:
    """The facts in favour of the better line. Minor ones count only if they explain the cost."""
    for kind in (_win, _strike, _castle, _exposure, _attacks, _prizes, _growth):
        yield from kind(both)
    for kind in (_sites, _trades, _cards, _forces):
        yield from (fact for fact in kind(both) if fact.weight * _MOST_FOR_A_CARD >= cost)


def weightiest(facts: Iterable[Fact]) -> Sentence | None:
    with using(ENGLISH.code):  # so that ties fall alike in every language
        fact = max(facts, key=lambda each: (each.weight, told([each.sentence])), default=None)
    return fact.sentence if fact else None


def idle_cards(both: Comparison) -> list[Sentence]:
    """A sentence on the cards left unspent, if there were many. It goes beside any other fact."""
    played, better = (sum(line.last.hands[both.seat]) for line in (both.played, both.better))
    if played - better < _IDLE_CARDS or len(both.played.outcomes) > 1:
        return []
    return [sentence("idle", count=played)]


def _win(both: Comparison) -> Iterator[Fact]:
    played, better = both.means(lambda end: end.winner == both.seat)
    if better - played >= _NOTABLE:
        kind = "win" if better == 1 else "may_win"
        yield Fact(_CASTLE * (better - played), _against(kind, played, a_chance=better))


def _strike(both: Comparison) -> Iterator[Fact]:
    for island, held in both.state.islands.items():
        if held.castle and held.seat != both.seat:
            yield from _strike_at(both, island, held.seat)


def _strike_at(both: Comparison, island: str, rival: int) -> Iterator[Fact]:
    name = name_of(both.state, island)
    played, better = both.means(lambda end: rival in end.out)
    if better - played >= _NOTABLE:
        last = both.better.actions[-1]
        kind = "strike" if isinstance(last, Attack) and last.target == island else "later_strike"
        yield Fact(
            (_CASTLE + 1) * (better - played),
            _against(kind, played, a_chance=better, island=name),
        )
    elif played < _NOTABLE and better < _NOTABLE:
        played, better = both.means(
            lambda end: 0 if rival in end.out else chance_to_take(end, both.seat, island)
        )
        if better - played >= 2 * _NOTABLE:
            yield Fact(
                _CASTLE / 4 * (better - played),
                _against("threat", played, a_chance=better, island=name),
            )


def _castle(both: Comparison) -> Iterator[Fact]:
    seat = both.seat
    home = next(island for island, held in both.state.held_by(seat).items() if held.castle)
    played, better = both.means(lambda end: danger_to(end, seat, home))
    if played - better < _NOTABLE:
        return
    # A piece gets the credit only if it does the same alone.
    causes = (
        sentence(
            "castle_guard", piece=guard, island=name_of(end, island), real=played, better=better
        )
        for island, guard, end in _guards(both)
        if hundredths(danger_to(end, seat, home)) == hundredths(better)
    )
    whole_turn = sentence(both.averaged("castle"), real=played, better=better)
    yield Fact(_CASTLE * (played - better), next(causes, whole_turn))


def _guards(both: Comparison) -> list[tuple[str, str, State]]:
    """Islands that the better turn holds more firmly, each with the played end made as firm."""
    if not both.is_certain:
        return []
    played, better, found = both.played_ends[0][1], both.better_ends[0][1], []
    for island, held in better.held_by(both.seat).items():
        had, guard = played.islands.get(island, Holding(both.seat)), defender_of(held)
        is_new = island not in played.islands or guard != defender_of(had)
        if had.seat == both.seat and is_new:
            piece: str = "boat" if guard == "boats" else guard
            found.append((island, piece, played.with_holdings({island: held})))
    return found[:_MOST_ISLANDS]


def _exposure(both: Comparison) -> Iterator[Fact]:
    if len(both.played_ends) > 1:
        return
    seat, played = both.seat, both.played_ends[0][1]
    for island, guard, end in _guards(both):
        if island in played.islands and played.islands[island].base:
            before, after = both.means(partial(danger_to, seat=seat, island=island))
            is_alone = hundredths(danger_to(end, seat, island)) == hundredths(after)
            if before - after >= 2 * _NOTABLE and is_alone:
                yield Fact(
                    4 * (before - after),
                    sentence(
                        "guard", piece=guard, island=name_of(end, island), real=before, better=after
                    ),
                )
    if not (risks := _fleets_at_risk(played, seat)):
        return
    stake, danger, island = max(risks)
    otherwise = sum(
        odds * max(_fleets_at_risk(end, seat), default=(0.0,))[0] for odds, end in both.better_ends
    )
    if danger >= 3 * _NOTABLE and otherwise < stake / 2:
        fleet = fleet_of(played.islands[island])
        yield Fact(
            1.5 * (stake - otherwise),
            sentence("exposed", pieces=fleet, island=name_of(played, island), a_chance=danger),
        )


def _fleets_at_risk(state: State, seat: int) -> list[tuple[float, float, str]]:
    """The cards at stake, the danger, and the island."""
    held = state.held_by(seat).items()
    fleets = [(_fleet_worth(each), island) for island, each in held if not each.castle]
    largest = [fleet for fleet in sorted(fleets, reverse=True)[:2] if fleet[0]]
    dangers = [(worth, danger_to(state, seat, island), island) for worth, island in largest]
    return [(worth * danger, danger, island) for worth, danger, island in dangers]


def _fleet_worth(held: Holding) -> int:
    return 2 * held.boats + 2 * len(held.armies) + sum(held.armies)


def _attacks(both: Comparison) -> Iterator[Fact]:
    mine, theirs = both.better.actions[-1], both.played.actions[-1]
    good, bad = odds_of(both.better.last, mine), odds_of(both.played.last, theirs)
    if isinstance(mine, Attack) and isinstance(theirs, Attack) and mine.target == theirs.target:
        if good > bad:
            yield Fact(
                12 * (good - bad),
                sentence(
                    "better_odds", island=name_of(both.state, mine.target), real=bad, better=good
                ),
            )
        return
    if isinstance(theirs, Attack) and bad < 0.6:
        yield Fact(
            5 * (1 - bad),
            sentence("poor_odds", island=name_of(both.state, theirs.target), a_chance=1 - bad),
        )


def _prizes(both: Comparison) -> Iterator[Fact]:
    for island, odds in both.conquests.items():
        prize = both.state.islands[island]
        played = sum(o for o, end in both.played_ends if island not in end.held_by(prize.seat))
        if not prize.castle and odds >= _NOTABLE and played < odds / 2:
            name = name_of(both.state, island)
            kind = "prize" if odds < 1 else "sure_prize"
            yield Fact(
                odds * (_fleet_worth(prize) + 3 * bool(prize.base)),
                sentence(kind, a_chance=odds, island=name, pieces=pieces_of(prize)),
            )


def _growth(both: Comparison) -> Iterator[Fact]:
    seat, limit = both.seat, both.state.rules.round_limit
    played, better = both.means(lambda end: sum(one.owned for one in end.held_by(seat).values()))
    if limit and limit - both.state.round < 3 and better - played >= 0.5:
        yield Fact(
            8 * (better - played),
            sentence(
                both.averaged("islands"),
                round=limit,
                better_count=round(better, 1),
                real_count=round(played, 1),
            ),
        )
    played, better = both.means(lambda end: sum(expected_income(end, seat).values()))
    if better - played >= 0.15:
        yield Fact(
            7 * (better - played) / both.state.rules.rolls,
            sentence(
                both.averaged("income"),
                better_income=round(better, 1),
                real_income=round(played, 1),
            ),
        )


def _sites(both: Comparison) -> Iterator[Fact]:
    if not both.is_certain:
        return
    played, better = both.played_ends[0][1], both.better_ends[0][1]
    income, held_before = expected_income(played, both.seat), played.held_by(both.seat)
    for island, held in better.held_by(both.seat).items():
        resource, name = better.board.islands[island].resource, name_of(better, island)
        pays = held.base and pay_per_round(held.base, len(better.seats_in), better.rules)
        if pays and not income[resource]:
            yield Fact(1.5, sentence("new_resource", island=name, resource=resource))
        elif island not in held_before and not held.base:
            yield Fact(0.5, sentence("claim", island=name))


def _trades(both: Comparison) -> Iterator[Fact]:
    seat, actions = both.seat, both.played.actions
    for trade in (action for action in actions if isinstance(action, Trade)):
        gave, got = (trade.get, trade.give) if trade.partner == seat else (trade.give, trade.get)
        if sum(gave) > sum(got):
            yield Fact(
                1.5 * (sum(gave) - sum(got)), sentence("trade", gave=list(gave), got=list(got))
            )


def _cards(both: Comparison) -> Iterator[Fact]:
    """Facts about cards, if neither turn has a fight."""
    if both.conquests or any(isinstance(action, Attack) for action in both.played.actions):
        return
    seat = both.seat
    trades, fewer = (
        sum(isinstance(action, BankTrade) for action in line.actions)
        for line in (both.played, both.better)
    )
    if trades > fewer:
        rate = both.state.rules.bank_rate
        yield Fact(
            (trades - fewer) * (rate - 1),
            sentence(
                "bank_less" if fewer else "bank",
                count=trades * rate,
                bought=trades,
                fewer_paid=fewer * rate,
                fewer_bought=fewer,
            ),
        )
    played, better = (sum(line.last.hands[seat]) for line in (both.played, both.better))
    if better > played:
        yield Fact(0.4 * (better - played), sentence("kept", count=better, real_count=played))


def _forces(both: Comparison) -> Iterator[Fact]:
    played, better = both.means(
        lambda end: any(held.boats for held in end.held_by(both.seat).values())
    )
    if not played and better > 0.99:
        yield Fact(1.8, sentence("no_boat"))


def _against(kind: str, played: float, **values: Any) -> Sentence:
    """Adds the played turn's chance, if it had one."""
    if played:
        return sentence(f"{kind}_instead", real=played, **values)
    return sentence(kind, **values)
