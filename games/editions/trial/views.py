"""The trial's page, where a trial is also started."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from accounts.guests import signed_in_user
from games.bots.matches import LAST_ROUND
from games.bots.trials.figures import HOURS_A_TURN
from games.editions.access import edition_or_404
from games.editions.trial import queue
from games.editions.trial.report import Side, charts_of
from games.editions.trial.subjects import Subject, of_built_in_map, of_edition
from games.engine.errors import Refusal
from games.engine.setup import seat_counts
from games.following.tags import follow_trials
from games.lobby.maps import MapChoice, maps_for
from games.models import Edition
from web.double_submit import safe_to_repeat


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def trial(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = edition_or_404(request, edition_id)
    if not (suited := seat_counts(edition.board)):
        raise Http404("No game can start on this edition.")
    seats = _seats(request, edition, suited)
    others = {
        key: choice
        for key, choice in maps_for(request.user.pk).items()
        if key != str(edition.pk) and seats in choice.suits
    }
    subjects = [of_edition(edition, seats)]
    if beside := others.get(request.GET.get("beside", "")):
        subjects.append(_other(request, beside, subjects[0]))
    kept = {"key": request.GET.get("key"), "beside": beside.key if beside else None}

    def address(players: int) -> str:
        query = {name: value for name, value in kept.items() if value}
        return f"{request.path}?{urlencode({'players': str(players), **query})}"

    if request.method == "POST":
        return _ask(request, subjects, address(seats))
    sides = [Side(number, subject) for number, subject in enumerate(subjects)]
    played = [side for side in sides if side.figures.games]
    context = {
        "edition": edition,
        "seats": seats,
        "address": address(seats),
        "tabs": [(players, address(players)) for players in suited],
        "others": others.values(),
        "beside": beside,
        "sides": sides,
        "played": played,
        "charts": charts_of(played) if played else None,
        "follow": follow_trials([side.trial for side in sides if side.trial]),
        "needs_trial": any(side.needs_trial for side in sides),
        "has_changed": sides[0].trial is None and edition.trials.filter(seats=seats).exists(),
        "games": queue.GAMES,
        "last_round": LAST_ROUND,
        "hours_a_turn": HOURS_A_TURN,
    }
    return render(request, "games/editions/trial/trial.html", context)


def _seats(request: HttpRequest, edition: Edition, suited: tuple[int, ...]) -> int:
    """The players asked for, or else those of the latest trial, or else the most."""
    if asked := {str(seats): seats for seats in suited}.get(request.GET.get("players", "")):
        return asked
    tried = edition.trials.filter(seats__in=suited).order_by("-asked_at")
    return tried.values_list("seats", flat=True).first() or max(suited)


def _other(request: HttpRequest, choice: MapChoice, first: Subject) -> Subject:
    if choice.key.isdecimal():
        return of_edition(edition_or_404(request, int(choice.key)), first.seats)
    return of_built_in_map(choice.key, first.rules.rolls, first.seats)


def _ask(request: HttpRequest, subjects: list[Subject], page: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(page)
    try:
        for subject in subjects:
            queue.ask(signed_in_user(request), subject)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect(page)
