"""The pages that confirm a guest's address: by the mail's link, or by typing its code."""

from allauth.account.utils import perform_login
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import address_claims
from accounts.address_confirmation import account_at
from accounts.guests import signed_in_user
from accounts.models import AddressClaim, User
from accounts.newcomers import AddressForm
from accounts.rate_limits import RateLimited
from games.lobby import guest_seats, seating
from games.models import Game
from games.players import shared_seats
from games.players.forms import CodeForm
from games.players.guests import barred_games
from games.store.seats import games_of, kept_seats, live_seats
from languages.messages import t
from languages.speaking import speaking

_GAMES_NAMED = 5
_ONWARD = "after_confirming"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def by_link(request: HttpRequest, key: str) -> HttpResponse:
    if (claim := address_claims.by_key(key)) is None:
        if request.user.is_authenticated and not request.user.is_guest:
            return _to_their_seat(signed_in_user(request))
        return render(request, "games/players/confirm_seat_ended.html")
    if request.method != "POST":
        owner = account_at(claim.address)
        games, barred = _games(claim.guest), _barred(claim)
        context = {
            "claim": claim,
            "owner": owner,
            "games": games,
            "leads_to_seat": bool(games) and _ONWARD not in request.session,
            "barred": barred,
            "loses_all": bool(games) and all(game.pk in barred for game in games),
            "keepable": shared_seats.keepable_games(claim.guest, owner) if owner else set(),
            "is_someone_else": _is_someone_else(request, claim),
        }
        return render(request, "games/players/confirm_seat.html", context)
    if "decline" in request.POST:
        claim.delete()
        messages.success(
            request,
            t("We have removed your email address from that seat, and won’t email you about it."),
        )
        return redirect("front_page")
    if _is_someone_else(request, claim):
        auth.logout(request)  # Or a guest who shares this browser would lose their seats to them.
    return _confirm(request, claim)


def _barred(claim: AddressClaim) -> set[str]:
    owner = account_at(claim.address)
    return barred_games(claim.guest, owner, seating.MAX_GAMES_A_USER) if owner else set()


def _to_their_seat(user: User) -> HttpResponse:
    """Leads a member who opens the mail's link again to their game."""
    games = games_of(live_seats(user))
    return redirect("game", games[0]) if len(games) == 1 else redirect("my_games")


def _is_someone_else(request: HttpRequest, claim: AddressClaim) -> bool:
    """Whether this browser is signed in as a person with a name and another address."""
    user = request.user
    if not isinstance(user, User):
        return False
    if user.is_guest:
        is_same = address_claims.standing().filter(guest=user, address=claim.address).exists()
        return user.is_named and not is_same
    return user != account_at(claim.address)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def by_code(request: HttpRequest) -> HttpResponse:
    """Asks a guest for the mailed code. The page must read the same whoever has the address."""
    guest = signed_in_user(request)
    if not (guest.is_guest and guest.is_named):
        return redirect("account_signup" if guest.is_guest else "my_games")
    # In the session, since they may come back by the mail's link.
    if url_has_allowed_host_and_scheme(asked := request.GET.get("next", ""), allowed_hosts=None):
        request.session[_ONWARD] = asked
    claim = address_claims.standing().filter(guest=guest).first()
    code = CodeForm(request.POST if "code" in request.POST else None)
    address = AddressForm(
        request.POST if "email" in request.POST else None,
        initial={"email": claim.address if claim else ""},
    )
    if claim and code.fits(claim):
        owner = account_at(claim.address)
        if owner and shared_seats.keepable_games(guest, owner):  # which is theirs to choose
            return redirect("confirm_seat_by_link", address_claims.key_of(claim))
        return _confirm(request, claim)
    if address.is_valid() and _mail_again(guest, address):
        messages.success(
            request, t("An email is on its way to {email}.", email=address.cleaned_data["email"])
        )
        return redirect("confirm_seat")
    games = _games(guest)
    context = {
        "claim": claim,
        "games": games,
        "code": code,
        "address": address,
        "leads_to_seat": bool(games) and _ONWARD not in request.session,
    }
    return render(request, "games/players/confirm_seat_code.html", context)


def _mail_again(guest: User, form: AddressForm) -> bool:
    try:
        address_claims.make(guest, form.cleaned_data["email"])
    except RateLimited as error:
        form.add_error("email", str(error))
    return form.is_valid()


def _confirm(request: HttpRequest, claim: AddressClaim) -> HttpResponse:
    games = _games(claim.guest)
    name = claim.guest.display_name
    held = list(claim.guest.seats.filter(game__in=games).values_list("pk", flat=True))
    keep = shared_seats.keep_seats if "keep" in request.POST else None
    if (user := guest_seats.confirm(claim, before_merging=keep)) is None:
        return redirect(request.path)
    theirs = games_of(kept_seats(user.pk).filter(pk__in=held))
    kept = [game for game in games if game.pk in theirs]
    if user.is_active:
        with speaking(user.language):  # as the next page is
            messages.success(
                request,
                t(
                    "Your email address is confirmed. You are signed in as {name}.",
                    name=user.display_name,
                ),
            )
            if len(kept) < len(games):
                messages.warning(
                    request, t("The seat that {name} took has been given up.", name=name)
                )
    seat = reverse("game", args=[kept[0].pk]) if kept else reverse("my_games")
    onward = request.session.pop(_ONWARD, seat)
    response: HttpResponse = perform_login(request, user, redirect_url=onward)
    return response


def _games(guest: User) -> list[Game]:
    """Lists the guest's newest games that go on, or else the newest that ended."""
    games = Game.objects.filter(players__user=guest).select_related("creator")
    newest = games.order_by("-players__pk")
    return list(newest.filter(ended_at=None)[:_GAMES_NAMED] or newest[:1])
