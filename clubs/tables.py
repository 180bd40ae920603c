"""Opens a club's own tables, and shares its members' editions."""

from collections.abc import Sequence

from django.urls import reverse

from accounts.models import User
from clubs import notices
from clubs.access import is_organiser
from clubs.limits import MAX_OPEN_TABLES, MAX_SHARED_MAPS
from clubs.locking import as_member
from clubs.models import Club, SharedEdition
from clubs.models.club import AUDIENCE_PREFIX
from games.engine.errors import Refusal
from games.lobby import arranged, seating
from games.models import Game, Status
from games.models.setup import GameGroup, Setup
from games.play.game_names import name_of
from games.play.result_text import named_winner
from games.store.narrators import winning_side
from games.store.refusals import spend_or_refuse
from languages.messages import Message

_WHO_WON = {
    "": Message("{name} won {game}."),
    "stand-in": Message("{name}’s stand-in won {game}."),
    "seat": Message("{name}’s seat won {game}."),
}


def open_table(club_id: str, user: User, setup: Setup, players: Sequence[User]) -> Game:
    """Opens a table with seats held for `players`, the rest for any member.

    The user sits if named.
    """
    others = [each for each in players if each != user]
    sits = user in players
    with as_member(club_id, user, organiser=bool(others) or not sits) as club:
        if len(players) > setup.seats:
            raise Refusal("too_many", _too_many(len(players), setup.seats, sits))
        if club.memberships.filter(user__in=others, user__is_active=True).count() != len(others):
            raise Refusal("not_member", "One of those players is no longer in the club.")
        if not _has_room(club):
            raise Refusal(
                "too_many_tables",
                Message(
                    "The club has {count} game waiting for players, and can’t have more.",
                    "The club has {count} games waiting for players, and can’t have more.",
                    count=MAX_OPEN_TABLES,
                ),
            )
        game = arranged.open_table(user, setup, _belonging(club), sits=sits, invitees=others)
        spend_or_refuse(seating.NEW_GAMES, user)
        if free := setup.seats - len(players):
            text = [
                Message(
                    "{name} has set up a game for {count} player.",
                    "{name} has set up a game for {count} players.",
                    name=user.display_name,
                    count=setup.seats,
                ),
                Message("{count} seat is free.", "{count} seats are free.", count=free),
            ]
            notices.announce(club, f"table:{game.pk}", club.display_name, text, _path_of(game))
    return game


def home_for_rematch(audience: str, user_ids: set[int]) -> GameGroup | None:
    """Returns the club that a rematch belongs to, if any.

    It takes no lock: the caller holds a game's, which comes after a club's.
    """
    club = Club.objects.filter(pk=audience.removeprefix(AUDIENCE_PREFIX), closed_at=None).first()
    if club is None or club.memberships.filter(user__in=user_ids).count() < len(user_ids):
        return None
    return _belonging(club) if _has_room(club) else None


def announce_result(game: Game, **_: object) -> None:
    """Posts who won at one of the club's own tables. A tournament's games would be too many."""
    if not game.group.startswith(AUDIENCE_PREFIX):
        return
    club = Club.objects.filter(pk=game.group.removeprefix(AUDIENCE_PREFIX)).first()
    if club and (winner := named_winner(game, list(game.players.order_by("seat")))):
        won = _WHO_WON[winning_side(winner.outcome, winner.stood_in)]
        text = won.with_values(name=winner.name, game=name_of(game))
        notices.announce(club, f"result:{game.pk}", club.display_name, text, _path_of(game))


def share_edition(club_id: str, user: User, edition_id: int) -> None:
    with as_member(club_id, user) as club:
        if (edition := user.editions.filter(pk=edition_id).first()) is None:
            raise Refusal("no_such_map", "That edition is no longer there. Choose another.")
        SharedEdition.objects.get_or_create(club=club, edition=edition)
        if club.editions.count() > MAX_SHARED_MAPS:
            raise Refusal(
                "too_many_maps",
                Message(
                    "The club has {count} edition, the most at one time.",
                    "The club has {count} editions, the most at one time.",
                    count=MAX_SHARED_MAPS,
                ),
            )


def unshare_edition(club_id: str, user: User, edition_id: int) -> None:
    with as_member(club_id, user) as club:
        shared = club.editions.filter(edition=edition_id)
        if shared.exclude(edition__owner=user).exists() and not is_organiser(club, user):
            raise Refusal("not_yours", "Only its owner or an organiser can take an edition away.")
        shared.delete()


def _too_many(players: int, seats: int, sits: bool) -> Message:
    room = Message("{count} seat", "{count} seats", count=seats)
    if sits:
        # Translators: {seats} is as in "2 seats".
        return Message(
            "You chose {count} player, yourself included, for {seats}.",
            "You chose {count} players, yourself included, for {seats}.",
            count=players,
            seats=room,
        )
    # Translators: {seats} is as in "2 seats".
    return Message(
        "You chose {count} player for {seats}.",
        "You chose {count} players for {seats}.",
        count=players,
        seats=room,
    )


def _has_room(club: Club) -> bool:
    return Game.objects.filter(group=club.audience, status=Status.OPEN).count() < MAX_OPEN_TABLES


def _belonging(club: Club) -> GameGroup:
    return GameGroup(club.audience, club.name, club.get_absolute_url(), club.audience)


def _path_of(game: Game) -> str:
    return reverse("game", args=[game.pk])
