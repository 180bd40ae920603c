"""The players' help: the rules and a page for each topic, with figures taken from the code."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from accounts import names, outbound
from accounts.mail.inbox import incoming, sent
from accounts.models.user import MAX_SLEEP_HOURS
from games.bots.plans.steps import MAX_STEPS
from games.drawing import rulebook
from games.editions import changes as editions
from games.editions.trial.queue import TRIALS
from games.engine import board_format, records
from games.history import playing_on, uploads
from games.history.downloads import DOWNLOADS
from games.history.playing_on import PLAYING_ON
from games.history.review import queue
from games.lobby import address_invitations, habits, invitations, seating, upload_quota
from games.maps.drafts import MAX_LANES
from games.maps.reading import MAX_MAP_BYTES
from games.models.extensions import Topic, help_topics
from games.models.game import (
    DEFAULT_TURN,
    LONGEST_TURN,
    MAX_TITLE_LENGTH,
    RATED_GAMES_A_DAY,
    SHORTEST_TURN,
)
from games.models.limits import (
    DAYS_A_YEAR,
    MAX_MOVES_A_TURN,
    MAX_NOTES_LENGTH,
    MAX_TURNS_IN_A_ROW,
    MISSES_TO_FORFEIT,
    MOST_REVIEWED_ACTIONS,
    OPEN_FOR,
    SHORTEST_TURN_WITH_ABSENCE,
)
from games.models.talk import MAX_MESSAGE_LENGTH
from games.notices.chat import hooks
from games.notices.email import holding_back
from games.notices.push import devices
from games.notices.target_health import TESTS
from games.play import chat, moves, offers, votes
from games.players import blocking
from games.players.export import EXPORTS
from games.ratings import formula
from games.store.access import visible_table
from games.store.boards import rules_of
from languages.formats import number
from languages.messages import Message, t

# Each has its page in templates/games/help/, under the same key.
TOPICS = {
    "hosting": Topic(Message("Starting a game"), Message("Inviting friends and finding opponents")),
    "turns": Topic(
        Message("Your turn", context="help topic"), Message("Undo, sailing, trading and plans")
    ),
    "time": Topic(Message("Clocks and being away"), Message("Missed turns, sleep and vacations")),
    "alerts": Topic(Message("Alerts"), Message("Email, your phone and chat apps")),
    "bots": Topic(Message("Bots"), Message("Levels, hints and trades")),
    "results": Topic(Message("After a game"), Message("Places, ratings, replays and reviews")),
    "editions": Topic(
        Message("Your own edition"), Message("Drawing a map, changing the rules and sharing them")
    ),
    "account": Topic(Message("Your account"), Message("Signing in, blocking and leaving")),
    **help_topics,
    "limits": Topic(Message("Limits"), Message("How many, how long and how often")),
}
# Addresses that people may hold. With no anchor here, a browser keeps the one that it came with.
_MOVED = {
    "invitations": "hosting/#invite",
    "opponents": "hosting/#find",
    "maps": "editions/",
    "mail": "alerts/",
    "notifications": "alerts/",
    "chat-apps": "alerts/#chat-apps",
    "review": "results/#review",
}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """Shows the rules. With `?game=` it uses that game's own numbers, for those who may see it."""
    if not (game_id := request.GET.get("game")):
        return render(request, "games/help/rules.html", rulebook.figures())
    key = request.GET.get("key", "")
    game = visible_table(game_id, request.user.pk, key).game
    back = reverse("game", args=[game.pk], query={"key": key} if key else None)
    context = {**rulebook.figures(rules_of(game)), "game": game, "back": back}
    return render(request, "games/help/rules.html", context)


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "games/help/contents.html", {"topics": TOPICS})


@require_safe
def page(request: HttpRequest, topic: str) -> HttpResponse:
    if topic in _MOVED:
        return redirect(reverse("help") + _MOVED[topic], permanent=True)
    if topic not in TOPICS:
        raise Http404
    context = {"topic": TOPICS[topic], **_figures()}
    return render(request, f"games/help/{topic}.html", context)


def _figures() -> dict[str, Any]:
    return {
        "mail_follows_hours": holding_back.LONGEST_WAIT.seconds // 3600,
        "shortest_turn": SHORTEST_TURN,
        "default_turn": DEFAULT_TURN,
        "longest_turn": LONGEST_TURN,
        "shortest_turn_with_absence": SHORTEST_TURN_WITH_ABSENCE,
        "misses": MISSES_TO_FORFEIT,
        "open_for": OPEN_FOR,
        "held_for": invitations.HELD_FOR,
        "promptness": habits,
        "sleep_hours": MAX_SLEEP_HOURS,
        "vacation_days": DAYS_A_YEAR,
        "longest_pause": votes.LONGEST_PAUSE,
        "plan_steps": MAX_STEPS,
        "turns_by_orders": MAX_TURNS_IN_A_ROW,
        "rated_a_day": RATED_GAMES_A_DAY,
        "first_rating": round(formula.FIRST_RATING),
        "play_on_within": playing_on.MAX_ENTRIES_COPIED,
        "renames": names.RENAMES,
        "former_names_held": names.FORMER_NAMES_HELD,
        "takes_replies": sent.takes_replies(),
        "reply_days": sent.KEPT_FOR.days,
        "most": {
            name: number(most)
            for name, most in {
                "name": names.MAX_LENGTH,
                "games": seating.MAX_GAMES_A_USER,
                "title": MAX_TITLE_LENGTH,
                "actions": MAX_MOVES_A_TURN,
                "waiting_trades": moves.MAX_TRADES_WHILE_WAITING,
                "offers": offers.MAX_OPEN_OFFERS,
                "message": MAX_MESSAGE_LENGTH,
                "reply_megabytes": incoming.MOST_BYTES // 10**6,
                "notes": MAX_NOTES_LENGTH,
                "maps": editions.MAX_EDITIONS,
                "islands": board_format.MAX_ISLANDS,
                "island_name": board_format.MAX_NAME_LENGTH,
                "devices": devices.MAX_DEVICES,
                "hook": outbound.LONGEST_ADDRESS,
                "lanes": MAX_LANES,
                "map_megabytes": MAX_MAP_BYTES >> 20,
                "records": upload_quota.MAX_RECORDS,
                "kept_megabytes": upload_quota.MAX_BYTES >> 20,
                "review_actions": MOST_REVIEWED_ACTIONS,
                "record_actions": records.MAX_RECORD_ACTIONS,
                "record_megabytes": records.MAX_RECORD_BYTES >> 20,
            }.items()
        },
        "rates": {
            t("Chat messages"): chat.CHAT_LIMIT,
            t("Invitations"): invitations.INVITATIONS_LIMIT,
            t("Invitations by email"): address_invitations.ADDRESSES,
            t("New devices for alerts"): devices.NEW_DEVICES,
            t("Tests of a chat app"): hooks.TESTS,
            t("Test alerts"): TESTS,
            t("Reports"): blocking.REPORTS,
            t("Exports of your data"): EXPORTS,
            t("New games"): seating.NEW_GAMES,
            t("Games played on from a replay"): PLAYING_ON,
            t("Reviews"): queue.REVIEWS,
            t("Trials"): TRIALS,
            t("Edition uploads"): editions.UPLOADS,
            t("Saved maps"): editions.SAVES,
            t("Game file uploads"): uploads.UPLOADS,
            t("Downloads of all your games"): DOWNLOADS,
        },
    }


urlpatterns = [
    path("rules/", rules, name="rules"),
    path("help/", contents, name="help"),
    path("help/<topic>/", page, name="help_topic"),
]
