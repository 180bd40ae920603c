"""A game's review: asking for it, what it found, each better turn, and trying a turn again."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import signed_in_user
from games.analysis import Mistake, summarise
from games.engine.errors import Refusal
from games.history.review import queue
from games.history.review.better_turn import better_turn, mistake_at
from games.history.review.pages import (
    chances_of,
    is_outdated,
    own_turns,
    reports_in,
    review_of,
    sides_of,
    why_no_review,
)
from games.history.subject import Subject, subject_of
from games.models import Review
from web.double_submit import safe_to_repeat


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject = subject_of(request, game_id, record_id)
    if request.method == "POST":
        return _ask(request, subject)
    log = subject.log
    stored = review_of(log)
    if not (reports := reports_in(stored)):
        context = {"subject": subject, "review": stored, "why_not": why_no_review(log)}
        return render(request, "games/history/review/waiting.html", context)
    found = {
        "subject": subject,
        "review": stored,
        "is_outdated": is_outdated(stored),
        "chances": chances_of(log, reports),
        "sides": sides_of(log, reports, subject.my_seat),
        "judged_from": summarise(reports, len(log.names))["judged_from"],
    }
    return render(request, "games/history/review/review.html", found)


@require_safe
def turn(request: HttpRequest, step: int, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject = subject_of(request, game_id, record_id)
    stored = review_of(subject.log)
    mistake, dice = mistake_of(subject, stored, step), request.GET.get("dice", "")
    if not (better := better_turn(subject.log, mistake, subject.my_seat, dice)):
        raise Http404("The better turn doesn't go that way.")
    context = {
        "subject": subject,
        "better": better,
        "answer_link": answer_link(subject, step),
        "is_outdated": is_outdated(stored),
    }
    return render(request, "games/history/review/turn.html", context)


def answer_link(subject: Subject, step: int) -> str:
    """Gives the link to a place in the better turn, for the caller to append its dice."""
    return f"{subject.review_path}{step}/{subject.query}{'&' if subject.key else '?'}dice="


def mistake_of(subject: Subject, stored: Review | None, step: int) -> Mistake:
    reports = own_turns(subject.log, reports_in(stored))
    if mistake := mistake_at(reports, step):
        return mistake
    raise Http404("The review has no such turn.")


def _ask(request: HttpRequest, subject: Subject) -> HttpResponse:
    page = f"{subject.review_path}{subject.query}"
    if not request.user.is_authenticated:
        return redirect_to_login(page)
    try:
        queue.ask(signed_in_user(request), subject.log)
    except Refusal as refusal:
        if refusal.code == "rate_limited":  # the page itself gives any other reason
            messages.error(request, refusal.message)
    return redirect(page)
