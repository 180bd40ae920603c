"""The figures of a series of games, which the trial's page and `simulate` both show."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.bots.field import STYLE_NAMES
from games.bots.trials.estimates import Estimate, Share, mean_of
from games.bots.trials.tally import Counts
from games.engine.rules import PURCHASES, Purchase
from games.engine.state import State

HOURS_A_TURN = 6  # a guess at how soon people move, with a day on the clock


class Figures(NamedTuple):
    games: int
    seats: list[Share]  # wins, like the next two
    sites: dict[str, Share]  # by island, the best first
    styles: dict[str, Share]
    never_end: Share
    early_knock_outs: Share
    games_by_turns: dict[int, int]  # of those that ended
    games_by_lead_changes: dict[int, int]
    bought: dict[Purchase, Share]  # games in which anyone bought it
    attacks: dict[str, float]  # in a game, by the island attacked, the most first

    @property
    def turns(self) -> Estimate | None:
        return mean_of(self.games_by_turns)

    @property
    def days(self) -> Estimate | None:
        turns = self.turns
        return Estimate(*(each * HOURS_A_TURN / 24 for each in turns)) if turns else None

    @property
    def lead_changes(self) -> Estimate | None:
        return mean_of(self.games_by_lead_changes)


def figures_of(counts: Counts, start: State) -> Figures:
    games, rules = counts.games, start.rules
    sites = {site: Share(counts.site_wins[site], used) for site, used in counts.sites.items()}
    # An army becomes +2 only by way of +1.
    on_sale = {"upgrade1": rules.tokens_for(1), "upgrade2": min(rules.upgrade_tokens)}
    return Figures(
        games=games,
        seats=[Share(counts.seat_wins[str(seat)], games) for seat in range(len(start.hands))],
        sites=dict(sorted(sites.items(), key=lambda each: (-each[1].value, each[0]))),
        styles={
            style: Share(counts.style_wins[style], counts.styles[style])
            for style in STYLE_NAMES.values()
            if counts.styles[style]
        },
        never_end=Share(games - counts.seat_wins.total(), games),
        early_knock_outs=Share(counts.early_knock_outs, games),
        games_by_turns=_by_number(counts.turns),
        games_by_lead_changes=_by_number(counts.lead_changes),
        bought={
            purchase: Share(counts.bought[purchase], games)
            for purchase in PURCHASES
            if on_sale.get(purchase, True)
        },
        attacks={
            island: count / games
            for island, count in sorted(counts.attacks.items(), key=lambda at: (-at[1], at[0]))
        },
    )


def _by_number(counted: Mapping[str, int]) -> dict[int, int]:
    return dict(sorted((int(value), games) for value, games in counted.items()))


def figures_to_json(figures: Figures) -> dict[str, Any]:
    return {
        "seats": [_share(each) for each in figures.seats],
        "castle_sites": {site: _share(each) for site, each in figures.sites.items()},
        "styles": {style: _share(each) for style, each in figures.styles.items()},
        "never_end": _share(figures.never_end),
        "early_knock_outs": _share(figures.early_knock_outs),
        "turns": _rounded(figures.turns),
        "days": _rounded(figures.days),
        "lead_changes": _rounded(figures.lead_changes),
        "bought": {purchase: _share(each) for purchase, each in figures.bought.items()},
        "attacks": {island: round(mean, 3) for island, mean in figures.attacks.items()},
    }


def _share(share: Share) -> dict[str, float]:
    return share._asdict() | _rounded(share.estimate)


def _rounded(estimate: Estimate | None) -> dict[str, float]:
    return {key: round(value, 3) for key, value in estimate._asdict().items()} if estimate else {}
