"""Whether a player who came back after a stand-in took over is placed as if they had stayed."""

from games.models import Game, Player


def can_be_forgiven(game: Game) -> bool:
    """Whether someone whose seat was taken over can still be placed by how they finish."""
    return game.rating_rules > 1


def has_played_half(player: Player) -> bool:
    return 2 * player.turns_by_hand >= player.turns_had
