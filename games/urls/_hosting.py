"""Routes by which a table is run: the host's controls, and handing a seat over."""

from django.urls import path

from games.views import _handovers, _hosting

urlpatterns = [
    path("games/<game_id>/host/", _hosting.host, name="host"),
    path("games/<game_id>/settings/", _hosting.settings, name="game_settings"),
    path("games/<game_id>/settings/answer/", _hosting.answer, name="answer_settings"),
    path("games/<game_id>/seats/read/", _hosting.mark_read, name="room_chat_read"),
    path("games/<game_id>/hand-over/", _handovers.hand_over, name="hand_over"),
    path("games/<game_id>/take-over/", _handovers.take_over, name="take_over"),
]
