"""Routes for looking back: the history, ladder, profiles, replays and records."""

from django.urls import path
from django.views.decorators.http import require_safe

from games.history import file_views, game_views, replay_views, views
from games.history.review import views as review_views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/records.zip", file_views.my_records, name="my_records"),
    path("history/results.csv", file_views.my_results, name="my_results"),
    path("ladder/", views.ladder, name="ladder"),
    path("players/<username>/", views.profile, name="profile"),
    path("dice/", replay_views.dice, name="dice"),
    path("games/<game_id>/record/", game_views.record, name="record"),
    path("games/<game_id>/share/", game_views.sharing, name="sharing"),
    path("games/<game_id>/replay/", replay_views.replay, name="replay"),
    path("games/<game_id>/review/", review_views.review, name="review"),
    path("games/<game_id>/review/<int:step>/", review_views.turn, name="review_turn"),
    path("games/<game_id>/review/<int:step>/try/", review_views.retry),
    path("games/<game_id>/review/<int:step>/try/<moves>/", review_views.retry),
    path("games/<game_id>/play-on/", replay_views.play_on, name="play_on"),
    path("records/", file_views.upload_record, name="upload_record"),
    path("records/<record_id>/", replay_views.replay, name="upload_replay"),
    path("records/<record_id>/review/", review_views.review, name="upload_review"),
    path("records/<record_id>/review/<int:step>/", review_views.turn, name="upload_review_turn"),
    path("records/<record_id>/review/<int:step>/try/", review_views.retry),
    path("records/<record_id>/review/<int:step>/try/<moves>/", review_views.retry),
    path("records/<record_id>/play-on/", replay_views.play_on, name="upload_play_on"),
    path("records/<record_id>/remove/", file_views.remove_upload, name="remove_upload"),
    path("games/<game_id>/picture.png", game_views.game_picture, name="game_picture"),
    path("records/<record_id>/picture.png", game_views.record_picture, name="record_picture"),
    # Addresses that people hold, of pages that are now part of the replay or the review.
    path("games/<game_id>/log/", replay_views.log_page, name="game_log"),
    path("games/<game_id>/dice/", replay_views.dice, name="dice"),
    path("games/<game_id>/story/", require_safe(review_views.review), name="story"),
    path("records/<record_id>/story/", require_safe(review_views.review)),
]
