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
from games.play.result_text import named_winner, winner_name
from games.store.refusals import spend_or_refuse


def open_table(club_id: str, user: User, setup: Setup, players: Sequence[User]) -> Game:
    """Opens a table with seats held for `players`, the rest for any member.

    The user sits if named.
    """
    others = [each for each in players if each != user]
    sits = user in players
    with as_member(club_id, user, organiser=bool(others) or not sits) as club:
        if len(players) > setup.seats:
            chosen = f"{len(players)} players{', yourself included,' if sits else ''}"
            raise Refusal("too_many", f"You chose {chosen} for {setup.seats} seats.")
        if club.memberships.filter(user__in=others, user__is_active=True).count() != len(others):
            raise Refusal("not_member", "One of those players is no longer in the club.")
        if not _has_room(club):
            raise Refusal(
                "too_many_tables",
                f"The club has {MAX_OPEN_TABLES} games waiting for players, and can’t have more.",
            )
        game = arranged.open_table(user, setup, _belonging(club), sits=sits, invitees=others)
        spend_or_refuse(seating.NEW_GAMES, user)
        if free := setup.seats - len(players):
            seats = "1 seat is" if free == 1 else f"{free} seats are"
            text = f"{user.display_name} has set up a game for {setup.seats} players. {seats} free."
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
        text = f"{winner_name(winner, winner.name, False)} won {name_of(game)}."
        notices.announce(club, f"result:{game.pk}", club.display_name, text, _path_of(game))


def share_edition(club_id: str, user: User, edition_id: int) -> None:
    with as_member(club_id, user) as club:
        if (edition := user.editions.filter(pk=edition_id).first()) is None:
            raise Refusal("no_such_map", "That edition is no longer there. Choose another.")
        SharedEdition.objects.get_or_create(club=club, edition=edition)
        if club.editions.count() > MAX_SHARED_MAPS:
            raise Refusal(
                "too_many_maps", f"The club has {MAX_SHARED_MAPS} editions, the most at one time."
            )


def unshare_edition(club_id: str, user: User, edition_id: int) -> None:
    with as_member(club_id, user) as club:
        shared = club.editions.filter(edition=edition_id)
        if shared.exclude(edition__owner=user).exists() and not is_organiser(club, user):
            raise Refusal("not_yours", "Only its owner or an organiser can take an edition away.")
        shared.delete()


def _has_room(club: Club) -> bool:
    return Game.objects.filter(group=club.audience, status=Status.OPEN).count() < MAX_OPEN_TABLES


def _belonging(club: Club) -> GameGroup:
    return GameGroup(club.audience, club.name, club.get_absolute_url(), club.audience)


def _path_of(game: Game) -> str:
    return reverse("game", args=[game.pk])
