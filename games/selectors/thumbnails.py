"""Who holds which island, for the small maps in lists of games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from games.engine.state import Holding
from games.models import Island, Piece


def holdings_at_a_glance(game_ids: Iterable[str]) -> Mapping[str, Mapping[str, Holding]]:
    """Who holds each island and where the castles are, for many games in one query."""
    held = Island.objects.filter(game__in=game_ids, holder__isnull=False)
    games: dict[str, dict[str, Holding]] = defaultdict(dict)
    for game, island, seat, kind in held.values_list("game", "key", "holder", "pieces__kind"):
        if seat is not None and (kind == Piece.Kind.CASTLE or island not in games[game]):
            games[game][island] = Holding(seat, castle=kind == Piece.Kind.CASTLE)
    return games
