"""What an unfinished game is ranked by."""

from games.engine.victory import ranking
from games.models import Actor, Game
from games.store.log import position_at


def seats_that_played(game: Game) -> set[int]:
    """Those whose person made or planned a move after the castles were placed."""
    theirs = game.actions.filter(actor__in=(Actor.PLAYER, Actor.PLAN), round__gt=0)
    return set(theirs.values_list("seat", flat=True).distinct())


def ranking_of_last_round(game: Game) -> list[int]:
    """The seats then in, best first, as a round limit would have placed them."""
    earlier = game.actions.filter(round__lt=game.round).order_by("-seq")
    return ranking(position_at(game, earlier.values_list("seq", flat=True).first() or 0))
