"""Includes every route about games: the API's, then each feature's."""

from django.urls import include, path

from games.following import views as following

urlpatterns = [
    path("changes/", following.changes, name="changes"),
    path("games/<game_id>/changes/", following.outdated_page),
    path("api/v1/", include("games.api.v1")),
    # Before the table, whose games/<id>/ would also match games/new/.
    path("", include("games.lobby.urls")),
    path("", include("games.table.urls")),
    path("", include("games.editions.urls")),
    path("", include("games.history.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.notices.urls")),
    path("", include("games.players.urls")),
    path("", include("games.staff.urls")),
    path("", include("games.help")),
]
