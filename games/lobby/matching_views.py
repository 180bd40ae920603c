"""The pages for finding an opponent and for challenging a player."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import newcomers
from accounts.guests import account_required, signed_in_user
from accounts.models import User
from games.engine.errors import Refusal
from games.lobby import matching
from games.lobby.forms import ChallengeForm, FindForm
from games.models.setup import SPEEDS
from games.ratings.profiles import member_called
from languages.messages import t
from languages.times import duration


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@newcomers.welcomed
def find_game(request: HttpRequest) -> HttpResponse:
    form, newcomer = FindForm(request.POST or None), None
    if not newcomers.is_known(request):
        newcomer = newcomers.NewcomerForm(request, request.POST or None)

    def find(user: User) -> matching.Found:
        asked = form.cleaned_data
        return matching.find_game(user, asked["seats"], SPEEDS[asked["speed"]])

    if form.is_valid():
        try:
            if found := newcomer.admit(find) if newcomer else find(signed_in_user(request)):
                messages.success(request, _what_next(found))
                return redirect("game", found.game.pk)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    context = {"form": form, "newcomer": newcomer, "speeds": SPEEDS}
    return render(request, "games/lobby/find.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def challenge(request: HttpRequest, username: str) -> HttpResponse:
    user, other = signed_in_user(request), member_called(username)
    if other is None:
        raise Http404("There is no player of that name.")
    try:
        matching.check_challenge(user, other)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("profile", other.username)
    form = ChallengeForm(request.POST or None)
    if form.is_valid():
        turn_time = timedelta(minutes=form.cleaned_data["turn_minutes"])
        try:
            found = matching.challenge(user, other, turn_time, form.cleaned_data["rolls"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, _challenged(found, other))
            return redirect("game", found.game.pk)
    return render(request, "games/lobby/challenge.html", {"form": form, "other": other})


def _what_next(found: matching.Found) -> str:
    game = found.game
    if game.started_at:
        return t(
            "You took the last seat, so the game has begun: {duration} a turn.",
            duration=duration(game.turn_time),
        )
    missing = game.seats - game.players.count()
    first = {
        "joined": t("You have joined the game that has waited longest."),
        "opened": t("No game fitted, so we made one for you."),
        "waiting": t("You are already waiting in a game like that."),
    }[found.how]
    # Translators: "It" is the game.
    says = [
        first,
        t("It needs {count} more player.", "It needs {count} more players.", count=missing),
    ]
    if game.is_live:
        # Translators: "Its" is the game's.
        says.append(t("Its clock is very short. Keep this page open, or leave the game."))
    elif game.turn_time <= SPEEDS["minutes"].longest:
        # Translators: "Its" is the game's.
        says.append(t("Its clock is short, so leave the game if you go away."))
    return " ".join(says)


def _challenged(found: matching.Found, other: User) -> str:
    name = other.display_name
    if found.how == "opened":
        return t("You have challenged {name}. The game starts when they accept.", name=name)
    if found.game.creator_id == other.pk:
        return t("{name} has challenged you already. Join this game to accept.", name=name)
    return t("You have challenged {name} already, and this game waits for their answer.", name=name)
