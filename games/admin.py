"""Shows games in Django's admin, read-only, since a change there would bypass the log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import MailTopic
from games.models import Action, Game, Island, Notice, Piece, Player


class _ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # By default any field can be filtered on, and ?dice_secret__startswith= would spell it out.
        return lookup in {f"{name}__exact" for name in self.list_filter}


@admin.register(Game)
class GameAdmin(_ReadOnly):
    list_display = ["id", "title", "status", "seats", "round", "deadline", "created_at"]
    list_filter = ["status", "ending"]
    search_fields = ["=id", "title"]
    ordering = ["-created_at"]
    # Staff play too, so they don't get to see the dice to come.
    exclude = ["dice_secret", "invite_key", "share_key"]

    def view_on_site(self, game: Game) -> str:
        return reverse("staff_game", args=[game.pk])


@admin.register(Player)
class PlayerAdmin(_ReadOnly):
    list_display = ["__str__", "game", "seat", "place", "missed_turns"]
    list_select_related = ["game", "user"]
    search_fields = ["=game__id", "=user__username"]
    exclude = ["notes", "order_roll", "order_wild", "order_end", "order_goal"]
    exclude += ["plan", "plan_uses_bank", "plan_stop"]
    exclude += ["unread_messages", "unread_private", "private_revision"]


@admin.register(Action)
class ActionAdmin(_ReadOnly):
    list_display = ["__str__", "at", "seat", "actor", "request"]
    search_fields = ["=game__id"]


@admin.register(Island)
class IslandAdmin(_ReadOnly):
    list_display = ["key", "game", "holder"]
    search_fields = ["=game__id"]


@admin.register(Piece)
class PieceAdmin(_ReadOnly):
    list_display = ["kind", "island", "level", "count"]
    search_fields = ["=island__game__id"]


@admin.register(Notice)
class NoticeAdmin(_ReadOnly):
    list_display = ["topic", "user", "game", "created_at", "outcome", "attempts", "last_error"]
    list_filter = ["topic", "outcome"]
    search_fields = ["=game__id", "=user__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        # These would show who was written to.
        return Notice.objects.exclude(topic=MailTopic.MESSAGE)
