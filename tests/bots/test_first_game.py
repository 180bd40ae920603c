"""The easy bot's habits, on the map of Play now."""

import pytest

from benchmarks.coach import UNARMED, Follower, first_game
from games.bots.conceding import is_hopeless
from games.engine.actions import EndTurn
from games.engine.state import Holding
from games.maps import built_in_maps
from games.models import Actor
from games.play import moves
from games.store.locking import locked
from tests.support.games import arrange, fresh
from tests.table.test_coach import against


@pytest.mark.parametrize("rolls", [1, 3])
def test_it_raids_early_but_leaves_the_castle_alone_until_round_15(rolls):
    games = [first_game(UNARMED, seed, rolls) for seed in range(6)]
    assert 5 <= min(each for game in games for each in game.raids) <= 6
    assert min(each for game in games for each in game.castle_attacks) == 15
    assert not any(game.won or game.offer for game in games)


def test_it_fights_whoever_follows_suggestions_and_gives_up_only_lost_games():
    games = [first_game(Follower(), seed) for seed in range(5)]
    assert sum(game.was_attacked for game in games) >= 4
    given_up = [game for game in games if game.offer]
    assert len(given_up) >= 3
    assert all(game.won for game in given_up)


@pytest.mark.parametrize(("level", "offers"), [("easy", True), ("normal", False)])
def test_it_gives_up_sooner_than_a_stronger_bot(db, level, offers):
    table, seat = against(level, board=built_in_maps()["the-sound"])
    bot = 1 - seat
    assert not is_hopeless(table.state, bot, level)
    raiders = Holding(seat, base="city", boats=1, armies=(1,))
    lead = {"kilnsey": raiders, "sienna": Holding(seat, base="city")}
    arrange(table, lead, seat=bot, phase="building")
    with locked(table.game.pk) as table:
        moves.perform(table, table.players[bot], EndTurn(), Actor.BOT)
    assert fresh(table).players[bot].offers_to_concede == offers
