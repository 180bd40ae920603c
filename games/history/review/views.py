"""A game's review: its charts, asking the bot, each better turn, and trying a turn again."""

import random
from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import signed_in_user
from accounts.rate_limits import Limit, visitor_key
from games.analysis import Mistake, grade_of, judge_attempt, summarise
from games.engine.dice import seeded_dice
from games.engine.errors import Refusal
from games.engine.records import entry_to_json
from games.history.progress import while_taking_notes
from games.history.review import queue
from games.history.review.better_turn import better_turn, dice_of, mistake_at, position_before
from games.history.review.overview import overview_of
from games.history.review.pages import (
    chances_of,
    costly_turn,
    is_outdated,
    own_play,
    own_turns,
    reports_in,
    review_of,
    sides_of,
    why_no_review,
)
from games.history.subject import Subject, subject_of
from games.lessons.practice import Attempt, Banner, Link, PlayedAction, Practice
from games.lessons.practice_views import practice_table
from games.models import Review
from games.narration import with_islands_isolated
from games.table.responses import is_htmx
from languages.messages import Message, t
from web.double_submit import safe_to_repeat

_VERDICTS = Limit(
    "verdicts", 30, timedelta(minutes=1), Message("You have tried many turns."), per_process=True
)


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, game_id: str = "", record_id: str = "") -> HttpResponse:
    subject = subject_of(request, game_id, record_id)
    if request.method == "POST":
        return _ask(request, subject)
    if waiting := while_taking_notes(request, subject):
        return waiting
    log = subject.log
    stored = review_of(log)
    reports = reports_in(stored)
    state, figures, luck = overview_of(log, with_turning_points=not reports)
    context: dict[str, object] = {
        "subject": subject,
        "review": stored,
        "why_not": why_no_review(log),
        "winner": state.winner,
        "figures": figures,
        "luck": list(zip(log.names, luck, strict=True)),
    }
    if reports:
        own = own_play(log, reports)
        context |= {
            "is_outdated": is_outdated(stored),
            "figures": [chances_of(log, reports, own, state), *figures],
            "sides": sides_of(log, own, subject.my_seat),
            "judged_from": summarise(reports, len(log.names))["judged_from"],
        }
    return render(request, "games/history/review/review.html", context)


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
    return f"{subject.review_path}{step}/{subject.query}{'&' if subject.query else '?'}dice="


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


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
def retry(
    request: HttpRequest, step: int, game_id: str = "", record_id: str = "", moves: str = ""
) -> HttpResponse:
    """Puts a review's costly turn on the practice table, and compares the new attempt with it."""
    subject = _subject(request, game_id, record_id)
    stored, review_page = review_of(subject.log), f"{subject.review_path}{subject.query}"
    if is_outdated(stored):
        if is_htmx(request):
            return HttpResponse(headers={"HX-Redirect": review_page})
        return redirect(review_page)
    mistake, answer = mistake_of(subject, stored, step), f"{subject.review_path}{step}/"
    practice = Practice(
        title=t("Try it again"),
        subtitle=t("Round {round}", round=mistake["round"]),
        start=position_before(subject.log, mistake),
        seat=mistake["seat"],
        names=subject.log.names,
        dice=lambda: seeded_dice(random.Random(answer)),
        judge=partial(_judge, mistake, answer_link(subject, step), visitor_key(request)),
        back=Link(t("Back to the review"), f"{review_page}#turns"),
    )
    return practice_table(request, practice, f"{answer}try/", moves)


def _subject(request: HttpRequest, game_id: str, record_id: str) -> Subject:
    """Finds the game, with a shared link's key kept in the session.

    The practice table's own addresses have no room for the key.
    """
    name = f"shared-{game_id}"
    subject = subject_of(request, game_id, record_id, request.session.get(name, ""))
    if subject.key and not subject.me and subject.game and not subject.game.is_public:
        request.session[name] = subject.key
    return subject


def _judge(mistake: Mistake, answer: str, visitor: str, attempt: Attempt) -> Banner:
    if not attempt.is_over:
        cost = t(
            "In the game, this turn cost {count} point of the chance to win.",
            "In the game, this turn cost {count} points of the chance to win.",
            count=costly_turn(mistake).points,
        )
        return Banner(" ".join([cost, t("Play a better one, then tap End turn.")]))
    _VERDICTS.spend(visitor)
    entries = [entry_to_json(done.seat, done.action, _dice(done)) for done in attempt.played]
    result = judge_attempt(attempt.practice.start, entries, mistake)
    text = with_islands_isolated(attempt.practice.start.board, result["text"])
    is_small = grade_of(result["lost"]) in ("slip", "inaccuracy")
    link = f"{answer}{dice_of(result['followed'])}#answer"
    if result["verdict"] in ("best", "better") and is_small:
        return Banner(text, "good", is_final=True, onward=Link(t("See the answer"), link))
    return Banner(text, "bad", is_final=True, aside=Link(t("See the answer"), link))


def _dice(done: PlayedAction) -> list[int]:
    match done.events:
        case [{"kind": "attacked", "dice": list(dice)}, *_]:
            return dice
        case [{"kind": "rolled", "die": int(die)}, *_]:
            return [die]
    return []
