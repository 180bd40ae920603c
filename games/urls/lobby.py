"""Routes for finding, making and joining games."""

from django.urls import path

from games.views import _matching, _seating, front, game_lists, maps, new_game, waiting_room

urlpatterns = [
    path("", front.front_page, name="front_page"),
    path("rules/", front.rules, name="rules"),
    # No game's id has a vowel, so none can be mistaken for one of these words.
    path("games/", game_lists.my_games, name="my_games"),
    path("games/open/", game_lists.open_games, name="open_games"),
    path("games/next/", game_lists.next_game, name="next_game"),
    path("games/find/", _matching.find_game, name="find_game"),
    path("games/new/", new_game.new_game, name="new_game"),
    path("games/new/map/", new_game.map_preview, name="new_game_map"),
    path("games/play-now/", new_game.play_now, name="play_now"),
    path("games/<game_id>/seats/", waiting_room.poll_seats, name="poll_seats"),
    path("games/<game_id>/join/", waiting_room.join, name="join_game"),
    path("games/<game_id>/sit/", _seating.sit, name="sit"),
    path("games/<game_id>/leave/", waiting_room.leave, name="leave_game"),
    path("games/<game_id>/cancel/", waiting_room.cancel, name="cancel_game"),
    path("games/<game_id>/invite/", waiting_room.invite, name="invite"),
    path("games/<game_id>/decline/", waiting_room._decline_as_anyone, name="decline_invitation"),
    path("games/<game_id>/rematch/", waiting_room.rematch, name="rematch"),
    path("players/<username>/challenge/", _matching.challenge, name="challenge"),
    path("maps/", maps.map_list, name="maps"),
    path("maps/<key>/", maps.map_page, name="map"),
    path("maps/<key>/download/", maps.download_map, name="download_map"),
    path("maps/<key>/remove/", maps.remove_map, name="remove_map"),
]
