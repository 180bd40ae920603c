"""What the game page says of a game's settings, prices and dice."""

from typing import NamedTuple

from accounts.text_direction import isolated
from games.engine.cards import Cards
from games.engine.rule_differences import rule_differences
from games.engine.rules import PURCHASES, standard_rules
from games.store.table import Table
from games.table.choices import label_of
from games.table.status import span

_LEVELS_UPGRADED = {"upgrade1": 0, "upgrade2": 1}


class GameFacts(NamedTuple):
    """They hardly ever change, so their part of the page is drawn once."""

    game_id: str
    map_name: str
    is_rated: bool
    unrated_because: str
    access: str  # "private", "open" or "invited"
    clock: str  # empty if there is none
    has_stand_ins: bool
    pace: str
    rolls: int
    round_limit: int | None
    prices: tuple[tuple[str, Cards, bool], ...]  # each with whether it is a house rule
    other_numbers: tuple[str, ...]  # the house rules that are no price, pace or last round
    dice_hash: str
    dice_seed: str


def facts_of(table: Table) -> GameFacts:
    game, rules = table.game, table.state.rules
    house_prices = rules.house_prices
    shown_apart = standard_rules(rules.version)._replace(
        costs=rules.costs, rolls=rules.rolls, round_limit=rules.round_limit
    )
    return GameFacts(
        game.pk,
        isolated(table.state.board.translated_name),
        game.rated,
        game.get_unrated_because_display() if game.unrated_because else "",
        "private" if game.audience else "open" if game.is_public else "invited",
        span(game.turn_time) if game.has_clock else "",
        game.stand_ins,
        game.pace,
        game.rolls,
        rules.round_limit,
        tuple(
            (label_of(_LEVELS_UPGRADED.get(name, name)), price, name in house_prices)
            for name, price in zip(PURCHASES, rules.costs, strict=True)
        ),
        tuple(rule_differences(rules, shown_apart)),
        game.dice_hash or "",
        game.dice_seed or "",
    )
