"""Where someone who looks for an opponent could sit, and whom they could challenge."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from games.lobby.lists import open_games
from games.models import Game, Invitation, Player, Status
from games.models.limits import LIVE_TABLE_FRESH_FOR
from games.models.setup import Speed
from games.store.blocks import shunned_ids
from games.store.held_seats import addressed_to, with_a_seat_for
from games.store.presence import sightings


def fitting_tables(user_id: int, seats: int, speed: Speed) -> list[Game]:
    """Lists the open tables that fit, oldest first.

    Those where the user sits already count, if a stranger could come to them.
    """
    times = (speed.shortest, speed.longest)
    games = open_games(user_id).filter(seats=seats, turn_time__range=times).exclude(map_key="")
    bots = Player.objects.filter(game=OuterRef("pk"), user=None)
    declined = Invitation.objects.filter(addressed_to(user_id), game=OuterRef("pk"), declined=True)
    games = games.filter(~Exists(bots), ~Exists(declined))
    own = games.filter(players__user=user_id)
    closed = own.exclude(pk__in=with_a_seat_for(own, None).values("pk"))
    games = games.exclude(pk__in=closed.values("pk")).order_by("created_at", "pk")
    return [game for game in games if not game.has_house_rules and _is_attended(game, user_id)]


def _is_attended(game: Game, user_id: int) -> bool:
    """Whether a live table's people are still there, so no clock starts on one who has gone."""
    if not game.is_live or timezone.now() - game.created_at < LIVE_TABLE_FRESH_FOR:
        return True
    seated = set(game.players.values_list("user", flat=True))
    return user_id in seated or seated <= sightings(game.pk).keys()


def challengeable(players: Iterable[Player], reader: User | None) -> list[User]:
    """Lists those of a game's players whom the reader could challenge."""
    if reader is None or reader.is_guest:
        return []
    people = [player.user for player in players if player.user and player.user != reader]
    members = [each for each in people if each.is_active and not each.is_guest]
    shunned = shunned_ids(reader.pk) if members else set()
    return [each for each in members if each.pk not in shunned]


def waiting_challenge(one: User, other: User) -> Game | None:
    """Finds a duel at which either of them sits with the other's seat held."""
    for host, guest in ((one, other), (other, one)):
        asked = Invitation.objects.filter(
            invitee=guest, address="", game__status=Status.OPEN, game__seats=2, game__creator=host
        )
        for invitation in asked.select_related("game").order_by("pk"):
            if invitation.holds_a_seat:
                return invitation.game
    return None
