"""How a game stood when everyone had last had the same number of turns."""

from games.engine.victory import ranking
from games.models import Game
from games.store.log import position_at


def ranking_of_last_round(game: Game) -> list[int]:
    """The seats then in, best first, as a round limit would have placed them."""
    earlier = game.actions.filter(round__lt=game.round).order_by("-seq")
    return ranking(position_at(game, earlier.values_list("seq", flat=True).first() or 0))
