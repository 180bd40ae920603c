"""Every route about games: the API's, then the pages' by subject."""

from django.urls import URLPattern, URLResolver, include, path

from games.urls import (
    _help,
    _hooks,
    _hosting,
    _invitations,
    _lessons,
    _pictures,
    _push,
    history,
    lobby,
    players,
    staff,
    table,
)

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/v1/", include("games.api.v1")),
    *lobby.urlpatterns,
    *_invitations.urlpatterns,
    *_hosting.urlpatterns,
    *_hooks.urlpatterns,
    *table.urlpatterns,
    *history.urlpatterns,
    *players.urlpatterns,
    *staff.urlpatterns,
    *_help.urlpatterns,
    *_lessons.urlpatterns,
    *_pictures.urlpatterns,
    *_push.urlpatterns,
]
