"""Updates a guest's seats when their address is confirmed, and forgets guests who never confirm."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from accounts import address_claims, address_confirmation, guests
from accounts.locks import lock_accounts
from accounts.models import AddressClaim, User
from games.models import Game, Status, Unrated
from games.ratings import results
from games.store.held_seats import meant_for
from games.store.locking import change_each, refresh_pages
from games.store.table import Table


@transaction.atomic
def confirm(
    claim: AddressClaim, before_merging: Callable[[User, User], None] | None = None
) -> User | None:
    """Confirms a claimed address. Gives its account, or None if the claim ended meanwhile.

    If the address has an account, `before_merging` is called with the guest and that account.
    """
    lock_accounts(claim.guest, *address_confirmation.accounts_with(claim.address))
    if (held := address_claims.standing().filter(pk=claim.pk, nonce=claim.nonce).first()) is None:
        return None
    if before_merging and (owner := address_confirmation.account_at(held.address)):
        before_merging(held.guest, owner)
    return address_confirmation.confirm(held)


@transaction.atomic
def confirm_invited(guest: User, address: str) -> None:
    """Confirms the address of a guest who came by the link mailed to it.

    That link never opens an existing account.
    """
    lock_accounts(guest, *address_confirmation.accounts_with(address))
    guest = User.objects.get(pk=guest.pk)
    if guest.is_guest and guest.is_active and not address_confirmation.account_at(address):
        address_confirmation.make_member(guest, address)


def welcome(user: User, **_: object) -> None:
    """Updates the games and records of a guest who has become a member under the same row."""
    refresh_pages(Game.objects.filter(players__user=user))
    results.enter_former_guest(user)
    user.records.update(lapses_at=None)
    rate_after_all(user)
    release_holds(user)


def release_holds(user: User) -> None:
    """Frees the seats held for the user's address at tables that they joined by the game's link."""

    def release(table: Table) -> None:
        meant_for(table.game, user.pk).exclude(address="").delete()
        table.touch()

    seats = user.seats.filter(game__status=Status.OPEN)
    change_each(seats.values_list("game", flat=True), release)


def rate_after_all(user: User) -> None:
    """Makes games rated again that were unrated only because the user was a guest.

    It does so only in the first round, so that nobody can wait to see whether they are winning.
    """

    def rate(table: Table) -> None:
        guests_left = any(player.user and player.user.is_guest for player in table.players)
        if table.state.round <= 1 and not table.game.is_over and not guests_left:
            table.game.rated, table.game.unrated_because = True, ""
            table.touch()

    seats = user.seats.filter(game__status=Status.RUNNING, game__unrated_because=Unrated.GUEST)
    change_each(seats.values_list("game", flat=True), rate)


def forget_unconfirmed() -> None:
    """Frees the name and drops the address of a guest who has been in no game for a while."""
    long_ago = timezone.now() - address_claims.KEPT_FOR
    idle = (
        User.objects.filter(is_guest=True, is_named=True, date_joined__lt=long_ago)
        .exclude(address_claim__made_at__gte=long_ago)
        .exclude(seats__game__status__in=(Status.OPEN, Status.RUNNING))
        .exclude(seats__game__ended_at__gte=long_ago)
        .exclude(companions__seats__game__status__in=(Status.OPEN, Status.RUNNING))
        .exclude(companions__seats__game__ended_at__gte=long_ago)
    )
    for guest in idle:
        guests.unname(guest)
