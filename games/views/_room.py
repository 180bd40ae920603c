"""What the waiting room shows that can change while it is open, besides who sits there."""

from typing import Any

from games.bots import LEVELS
from games.engine.setup import seat_counts
from games.forms.new_game import PURCHASE_LABELS
from games.models import LostSeat, Player, Status
from games.selectors import _terms
from games.selectors._tidings import for_pages
from games.store.boards import board_of, rules_of
from games.store.table import Table
from games.table._chat import chat_context


def room_context(table: Table, me: Player | None, is_seatless_host: bool) -> dict[str, Any]:
    game = table.game
    board, rules = board_of(game.map_id), rules_of(game)
    context: dict[str, Any] = {
        "board": board,
        "round_limit": rules.round_limit,
        "house_prices": [
            (name, rules.costs.of(purchase))
            for purchase, (name, _) in PURCHASE_LABELS.items()
            if purchase in rules.house_prices
        ],
        "terms_mark": _terms.mark_of(game),
        "has_company": sum(not player.bot for player in table.players) > 1,
    }
    if not (me or is_seatless_host) or game.status != Status.OPEN:
        return context
    if me:
        context |= chat_context(table, me)
        context["news"] = "".join(for_pages(game, table.players, me)[-1:])
    if game.proposed_settings:
        context["proposal"] = {
            "id": game.proposed_settings["id"],
            "changes": _terms.changes(_terms.setup_of(table), _terms.proposed(table)),
            "awaited": _terms.yet_to_agree(table),
        }
    if me is None or game.creator_id == me.user_id:
        unseated = game.lost_seats.filter(why=LostSeat.Why.UNSEATED, user__is_active=True)
        blocked = unseated.filter(user__in=game.creator.blocks.values("blocked"))
        context |= {
            "is_host": True,
            "levels": LEVELS,
            "can_start": len(table.players) > 1 and len(table.players) in seat_counts(board),
            "unseated": unseated.exclude(pk__in=blocked).select_related("user").order_by("pk"),
        }
    return context
