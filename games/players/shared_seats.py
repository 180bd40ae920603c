"""Keeps a guest's seat as a companion of the account whose address they gave, as a child might."""

from accounts.guests import note_seat_kept
from accounts.models import MailTopic, User
from games.lobby import game_settings
from games.lobby.companions import new_companion
from games.models import Game, Status, Unrated
from games.play.notify import notify
from games.store.locking import change_each
from games.store.seats import keepers
from games.store.table import Table


def keepable_games(guest: User, owner: User) -> set[str]:
    """Gives the games that both are in, where the others have agreed to a shared device."""
    both = Game.objects.filter(players__user=guest).filter(players__user=owner)
    return {
        game.pk
        for game in both.filter(ended_at=None, group="")
        if owner.is_active
        and (
            game.allows_companions
            or keepers(game.players.select_related("user")) == {guest.pk, owner.pk}
        )
    }


def keep_seats(guest: User, owner: User) -> None:
    """Call it with both accounts locked."""

    def keep(table: Table) -> None:
        game, player = table.game, table.player_of(guest.pk)
        assert player is not None
        guest.companions.filter(seats__game=game).update(owner=owner)
        player.user = new_companion(owner, guest.username)
        guest.private_messages_written.filter(game=game).update(writer=player.user)
        guest.private_messages_received.filter(game=game).update(reader=player.user)
        if game.creator_id == guest.pk:
            game.creator = owner
        game.rated, game.unrated_because = False, Unrated.SHARED_DEVICE
        if game.status == Status.OPEN:
            game_settings.drop(table, None)  # It may have waited only for them.
        elif player is table.mover and not game.autopilot:
            notify(game, [player.user], MailTopic.TURN)

    if games := keepable_games(guest, owner):
        change_each(games, keep)
        note_seat_kept(guest)
