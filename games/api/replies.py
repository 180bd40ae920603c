"""Turns games and offers into the API's replies."""

from datetime import timedelta

from django.http import HttpRequest

from accounts.models import User
from accounts.text_direction import plain
from games.api import schemas
from games.engine.action_format import action_to_json
from games.engine.position import position_to_json
from games.models import Offer
from games.models.talk import AnyMessage
from games.play.legal_moves import can_undo, some_options
from games.store.table import Table

_MOST_LEGAL_ACTIONS = 5000


def game_reply(table: Table, user: User, most_actions: int = _MOST_LEGAL_ACTIONS) -> schemas.Game:
    game, player = table.game, table.player_of(user.pk)
    legal, complete = some_options(table, player, min(most_actions, _MOST_LEGAL_ACTIONS))
    return schemas.Game.model_validate(
        {
            "id": game.pk,
            "status": game.status,
            "version": game.seq,
            "seats": [*map(plain, table.names), *[None] * (game.seats - len(table.players))],
            "position": position_to_json(table.state) if table.has_started else None,
            "legal_actions": [action_to_json(action) for action in legal],
            "legal_actions_complete": complete,
            "your_seat": player.seat if player else None,
            "can_undo": can_undo(table, player),
            "stood_in": bool(player and player.stood_in),
            "open_offers": game.open_offers,
            "deadline": game.deadline,
            "title": game.title,
            "map": game.map_key or None,
            "house_rules": game.house_rules,
            "turn_hours": game.turn_time / timedelta(hours=1),
            "has_clock": game.has_clock,
            "allows_companions": game.allows_companions,
            "rated": game.rated,
            "private_messages": game.private_messages,
            "unrated_because": game.unrated_because or None,
            "cause": game.cause or None,
            "places": [each.place for each in table.players],
            "outcomes": [each.outcome or None for each in table.players],
            "out_because": [each.out_because or None for each in table.players],
            "dice_hash": game.dice_hash,
        }
    )


def offer_reply(offer: Offer, seat: int | None, note: AnyMessage | None) -> schemas.Offer:
    return schemas.Offer(
        id=offer.pk,
        status=offer.status,
        seat=offer.seat,
        to=offer.to_seat,
        give=offer.give,
        get=offer.get,
        awaits_you=offer.awaits(seat),
        note=note.text if note else None,
    )


def link_to_next(request: HttpRequest, before: object | None) -> str | None:
    if before is None:
        return None
    query = request.GET.copy()
    query["before"] = str(before)
    return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
