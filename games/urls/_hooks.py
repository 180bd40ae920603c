"""Routes of the hooks to chat apps."""

from django.urls import path

from games.views import _hooks

urlpatterns = [
    path("accounts/chat-app/", _hooks.own, name="own_hook"),
    path("games/<game_id>/channel/", _hooks.of_table, name="table_hook"),
]
