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
from languages.formats import listed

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

SEAT_NAMES = ("first", "second", "third", "fourth")
STYLE_WORDS = {
    "normal": ("All-rounder", "Bots that do a bit of everything"),
    "rusher": ("Rusher", "Bots that rush at a castle"),
    "farmer": ("Farmer", "Bots that build at home"),
    "raider": ("Raider", "Bots that raid villages"),
    "turtle": ("Turtle", "Bots that build defenses"),
}
_UNBOUGHT: dict[Purchase, str] = {
    "boat": "The bots hardly ever buy a boat.",
    "village": "The bots hardly ever buy a village.",
    "city": "The bots hardly ever buy a city.",
    "army": "The bots hardly ever buy an army.",
    "defense": "The bots hardly ever buy a defense.",
    "upgrade1": "The bots hardly ever upgrade an army to +1.",
    "upgrade2": "The bots hardly ever upgrade an army to +2.",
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


def _seats(figures: Figures, fair: float, risk: float) -> Iterator[Finding]:
    ended = sum(share.hits for share in figures.seats)
    for seat, share in enumerate(figures.seats):
        even, won = 1 / len(figures.seats), Share(share.hits, ended)
        side = won.side_of(even, risk / len(figures.seats))
        if side and abs(won.value - even) >= _GAP:
            yield Finding(
                "strong_seat" if side > 0 else "weak_seat",
                (str(seat),),
                f"The {SEAT_NAMES[seat]} seat wins too often."
                if side > 0
                else f"The {SEAT_NAMES[seat]} seat wins too seldom.",
                f"It won {share.value:.0%} of the games. A fair share is {fair:.0%}.",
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
        ("strong_site", strong, "A castle wins too often on {}."),
        ("weak_site", weak[::-1], "A castle wins too seldom on {}."),
    ):
        if named := sites[:_MOST_NAMED]:
            shares = listed([f"{figures.sites[site].value:.0%}" for site in named])
            yield Finding(
                code,
                tuple(sites),
                headline.format(listed([islands[site].name for site in named])),
                f"Castles there won {shares} of their games. A fair share is {fair:.0%}.",
                # More than two players may start anywhere, so a poor site is a poor choice.
                is_unfair=len(figures.seats) == 2,
            )


def _course(figures: Figures, start: State, risk: float) -> Iterator[Finding]:
    settled = Share(figures.games_by_lead_changes.get(0, 0), figures.games)
    endless, early = figures.never_end, figures.early_knock_outs
    risk /= 3
    if endless.side_of(_MANY_ENDLESS, risk) > 0:
        detail = f"After {LAST_ROUND} rounds, {endless.value:.0%} of the games had no winner."
        yield Finding("never_end", (), "Too many games never end.", detail)
    if early.side_of(_MANY_EARLY, risk) > 0:
        last = early_rounds(start.rules)
        detail = f"In {early.value:.0%} of the games, someone was out by the end of round {last}."
        yield Finding("early_knock_outs", (), "Players are often knocked out early.", detail)
    if settled.side_of(_MANY_SETTLED, risk) > 0:
        detail = f"In {settled.value:.0%} of the games, the lead never changed."
        yield Finding("settled_lead", (), "The lead seldom changes.", detail)


def _pieces(figures: Figures, risk: float) -> Iterator[Finding]:
    for purchase, share in figures.bought.items():
        if share.side_of(_SELDOM_BOUGHT, risk / len(figures.bought)) < 0:
            detail = f"It happened in {share.hits:,} of {share.of:,} games."
            yield Finding("unbought", (purchase,), _UNBOUGHT[purchase], detail)


def _styles(figures: Figures, fair: float, risk: float) -> Iterator[Finding]:
    strong, _ = _outliers(figures.styles, figures, risk / len(STYLE_WORDS), _STYLE_GAP)
    for style in strong:
        yield Finding(
            "strong_style",
            (style,),
            f"{STYLE_WORDS[style][1]} win more than their share.",
            f"They won {figures.styles[style].value:.0%} of their games. "
            f"A fair share is {fair:.0%}.",
        )
