from django.urls import path

from games.views import _invitations, waiting_room

urlpatterns = [
    path("games/<game_id>/withdraw/", waiting_room._withdraw, name="withdraw_invitation"),
    path(
        "games/<game_id>/invitation/<token>/",
        _invitations.mailed_invitation,
        name="mailed_invitation",
    ),
    path("invitations/stop/<token>/", _invitations.stop_invitations, name="stop_invitations"),
]
