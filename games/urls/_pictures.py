"""Routes of the pictures in link previews."""

from django.urls import path

from games.views import _pictures

urlpatterns = [
    path("games/<game_id>/picture.png", _pictures.game_picture, name="game_picture"),
    path("records/<record_id>/picture.png", _pictures.record_picture, name="record_picture"),
]
