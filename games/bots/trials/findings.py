"""Says in plain words what a series of games shows beyond chance."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.bots.matches import LAST_ROUND
from games.bots.trials.estimates import Share
from games.bots.trials.figures import Figures
from games.bots.trials.tally import early_rounds
from games.engine.rules import Purchase
from games.engine.setup import castle_options
from games.engine.state import State
from languages.formats import number, percent
from languages.messages import Message, t

# The chance that a whole report ever makes a false finding is their sum: 1 in 20.
# Each is split among its comparisons.
_RISK = {"seats": 0.02, "sites": 0.01, "styles": 0.005, "pieces": 0.005, "course": 0.01}
# While more games are to come, waiting costs little, so that chance is cut to 1 in 1,000.
_CAUTION_WHILE_RUNNING = 50
# A smaller gap from a fair share isn't worth a designer's time, even if it is real.
_GAP, _STYLE_GAP = 0.05, 0.1
# Shares of all games.
_MANY_ENDLESS, _MANY_EARLY, _MANY_SETTLED, _SELDOM_BOUGHT = 0.02, 0.25, 0.5, 0.1
_MOST_NAMED = 3

_STRONG_SEATS = (
    Message("The first seat wins too often."),
    Message("The second seat wins too often."),
    Message("The third seat wins too often."),
    Message("The fourth seat wins too often."),
)
_WEAK_SEATS = (
    Message("The first seat wins too seldom."),
    Message("The second seat wins too seldom."),
    Message("The third seat wins too seldom."),
    Message("The fourth seat wins too seldom."),
)
_STRONG_STYLES = {
    "normal": Message("Bots that do a bit of everything win more than their share."),
    "rusher": Message("Bots that rush at a castle win more than their share."),
    "farmer": Message("Bots that build at home win more than their share."),
    "raider": Message("Bots that raid villages win more than their share."),
    "turtle": Message("Bots that build defenses win more than their share."),
}
_UNBOUGHT: dict[Purchase, Message] = {
    "boat": Message("The bots hardly ever buy a boat."),
    "village": Message("The bots hardly ever buy a village."),
    "city": Message("The bots hardly ever buy a city."),
    "army": Message("The bots hardly ever buy an army."),
    "defense": Message("The bots hardly ever buy a defense."),
    "upgrade1": Message("The bots hardly ever upgrade an army to +1."),
    "upgrade2": Message("The bots hardly ever upgrade an army to +2."),
}


class Finding(NamedTuple):
    code: str
    about: tuple[str, ...]  # seats, islands, a style or a purchase
    headline: str
    detail: str
    is_unfair: bool = False


def findings_of(figures: Figures, start: State, is_running: bool = False) -> list[Finding]:
    caution = _CAUTION_WHILE_RUNNING if is_running else 1
    risks = {kind: risk / caution for kind, risk in _RISK.items()}
    # An even part of the games that were won. Endless games lower everyone's share alike.
    fair = (1 - figures.never_end.value) / len(figures.seats)
    return [
        *_seats(figures, fair, risks["seats"]),
        *_sites(figures, start, fair, risks["sites"]),
        *_course(figures, start, risks["course"]),
        *_pieces(figures, risks["pieces"]),
        *_styles(figures, fair, risks["styles"]),
    ]


def in_percent(share: float) -> str:
    return percent(round(100 * share))


def _beside_fair(won: str, fair: float) -> str:
    return " ".join([won, t("A fair share is {percent}.", percent=in_percent(fair))])


def _seats(figures: Figures, fair: float, risk: float) -> Iterator[Finding]:
    ended = sum(share.hits for share in figures.seats)
    for seat, share in enumerate(figures.seats):
        even, won = 1 / len(figures.seats), Share(share.hits, ended)
        side = won.side_of(even, risk / len(figures.seats))
        if side and abs(won.value - even) >= _GAP:
            # Translators: "It" is a seat.
            detail = t("It won {percent} of the games.", percent=in_percent(share.value))
            yield Finding(
                "strong_seat" if side > 0 else "weak_seat",
                (str(seat),),
                str((_STRONG_SEATS if side > 0 else _WEAK_SEATS)[seat]),
                _beside_fair(detail, fair),
                is_unfair=True,
            )


def _outliers(
    shares: Mapping[str, Share], figures: Figures, risk: float, gap: float
) -> tuple[list[str], list[str]]:
    """Those that surely win more than a fair share, and those that surely win less.

    How many games never end is itself uncertain, so the test for less allows for the most.
    """
    even = 1 / len(figures.seats)
    least = even * (1 - figures.never_end.estimate.high)
    strong, weak = [], []
    for name, share in shares.items():
        if share.value >= even + gap and share.side_of(even, risk) > 0:
            strong.append(name)
        elif share.value <= least - gap and share.side_of(least, risk) < 0:
            weak.append(name)
    return strong, weak


def _sites(figures: Figures, start: State, fair: float, risk: float) -> Iterator[Finding]:
    islands = start.board.islands
    strong, weak = _outliers(figures.sites, figures, risk / len(castle_options(start)), _GAP)
    for code, sites, headline in (
        ("strong_site", strong, Message("A castle wins too often on {islands}.")),
        ("weak_site", weak[::-1], Message("A castle wins too seldom on {islands}.")),
    ):
        if named := sites[:_MOST_NAMED]:
            shares = [in_percent(figures.sites[site].value) for site in named]
            # Translators: {percents} has one for each island, as in "70%" or "70% and 65%".
            detail = t("Castles there won {percents} of their games.", percents=shares)
            yield Finding(
                code,
                tuple(sites),
                headline.filled(islands=[islands[site].name for site in named]),
                _beside_fair(detail, fair),
                # More than two players may start anywhere, so a poor site is a poor choice.
                is_unfair=len(figures.seats) == 2,
            )


def _course(figures: Figures, start: State, risk: float) -> Iterator[Finding]:
    settled = Share(figures.games_by_lead_changes.get(0, 0), figures.games)
    endless, early = figures.never_end, figures.early_knock_outs
    risk /= 3
    if endless.side_of(_MANY_ENDLESS, risk) > 0:
        detail = t(
            "After {count} round, {percent} of the games had no winner.",
            "After {count} rounds, {percent} of the games had no winner.",
            count=LAST_ROUND,
            percent=in_percent(endless.value),
        )
        yield Finding("never_end", (), t("Too many games never end."), detail)
    if early.side_of(_MANY_EARLY, risk) > 0:
        detail = t(
            "In {percent} of the games, someone was out by the end of round {round}.",
            percent=in_percent(early.value),
            round=early_rounds(start.rules),
        )
        yield Finding("early_knock_outs", (), t("Players are often knocked out early."), detail)
    if settled.side_of(_MANY_SETTLED, risk) > 0:
        detail = t(
            "In {percent} of the games, the lead never changed.", percent=in_percent(settled.value)
        )
        yield Finding("settled_lead", (), t("The lead seldom changes."), detail)


def _pieces(figures: Figures, risk: float) -> Iterator[Finding]:
    for purchase, share in figures.bought.items():
        if share.side_of(_SELDOM_BOUGHT, risk / len(figures.bought)) < 0:
            # Translators: "It" is the purchase that the sentence before names.
            detail = t(
                "It happened in {some} of {count} game.",
                "It happened in {some} of {count} games.",
                some=number(share.hits),
                count=share.of,
            )
            yield Finding("unbought", (purchase,), str(_UNBOUGHT[purchase]), detail)


def _styles(figures: Figures, fair: float, risk: float) -> Iterator[Finding]:
    strong, _ = _outliers(figures.styles, figures, risk / len(_STRONG_STYLES), _STYLE_GAP)
    for style in strong:
        share = in_percent(figures.styles[style].value)
        # Translators: "They" are bots.
        detail = _beside_fair(t("They won {percent} of their games.", percent=share), fair)
        yield Finding("strong_style", (style,), str(_STRONG_STYLES[style]), detail)
