"""Routes for looking back: the history, ladder, profiles, replays and records."""

from django.urls import path

from games.views.history import _retry, _review, browse, game, own, replay

urlpatterns = [
    path("history/", browse.history, name="history"),
    path("history/records.zip", own.my_records, name="my_records"),
    path("history/results.csv", own.my_results, name="my_results"),
    path("ladder/", browse.ladder, name="ladder"),
    path("players/<username>/", browse.profile, name="profile"),
    path("dice/", game.dice, name="dice"),
    path("games/<game_id>/dice/", game.dice, name="dice"),
    path("games/<game_id>/record/", game.record, name="record"),
    path("games/<game_id>/share/", game.sharing, name="sharing"),
    path("games/<game_id>/replay/", replay.replay, name="replay"),
    path("games/<game_id>/story/", replay.story, name="story"),
    path("games/<game_id>/review/", _review.review, name="review"),
    path("games/<game_id>/review/<int:step>/", _review.turn, name="review_turn"),
    path("games/<game_id>/review/<int:step>/try/", _retry.retry),
    path("games/<game_id>/review/<int:step>/try/<moves>/", _retry.retry),
    path("games/<game_id>/play-on/", replay.play_on, name="play_on"),
    path("records/", own.upload_record, name="upload_record"),
    path("records/<record_id>/", replay.replay, name="upload_replay"),
    path("records/<record_id>/story/", replay.story, name="upload_story"),
    path("records/<record_id>/review/", _review.review, name="upload_review"),
    path("records/<record_id>/review/<int:step>/", _review.turn, name="upload_review_turn"),
    path("records/<record_id>/review/<int:step>/try/", _retry.retry),
    path("records/<record_id>/review/<int:step>/try/<moves>/", _retry.retry),
    path("records/<record_id>/play-on/", replay.play_on, name="upload_play_on"),
    path("records/<record_id>/remove/", own.remove_upload, name="remove_upload"),
]
