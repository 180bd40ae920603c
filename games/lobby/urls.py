"""Routes for finding, making and joining games."""

from django.urls import path

from games.lobby import (
    handover_views,
    hosting_views,
    invitation_views,
    list_views,
    matching_views,
    new_game_views,
    one_device_views,
    waiting_room_views,
)

urlpatterns = [
    path("", list_views.front_page, name="front_page"),
    # No game's id has a vowel, so none can be mistaken for one of these words.
    path("games/", list_views.my_games, name="my_games"),
    path("games/open/", list_views.open_games, name="open_games"),
    path("games/next/", list_views.next_game, name="next_game"),
    path("games/find/", matching_views.find_game, name="find_game"),
    path("games/new/", new_game_views.new_game, name="new_game"),
    path("games/new/map/", new_game_views.map_preview, name="new_game_map"),
    path("games/play-now/", new_game_views.play_now, name="play_now"),
    path("games/play-here/", one_device_views.play_here, name="play_here"),
    path("games/<game_id>/seats/", waiting_room_views.poll_seats, name="poll_seats"),
    path("games/<game_id>/join/", waiting_room_views.join, name="join_game"),
    path("games/<game_id>/sit/", waiting_room_views.sit, name="sit"),
    path("games/<game_id>/leave/", waiting_room_views.leave, name="leave_game"),
    path("games/<game_id>/cancel/", waiting_room_views.cancel, name="cancel_game"),
    path("games/<game_id>/invite/", waiting_room_views.invite, name="invite"),
    path(
        "games/<game_id>/decline/", waiting_room_views.decline_as_anyone, name="decline_invitation"
    ),
    path("games/<game_id>/rematch/", waiting_room_views.rematch, name="rematch"),
    path("players/<username>/challenge/", matching_views.challenge, name="challenge"),
    path("games/<game_id>/withdraw/", waiting_room_views.withdraw, name="withdraw_invitation"),
    path(
        "games/<game_id>/invitation/<token>/",
        invitation_views.mailed_invitation,
        name="mailed_invitation",
    ),
    path("invitations/stop/<token>/", invitation_views.stop_invitations, name="stop_invitations"),
    path("games/<game_id>/host/", hosting_views.host, name="host"),
    path("games/<game_id>/settings/", hosting_views.settings, name="game_settings"),
    path("games/<game_id>/settings/answer/", hosting_views.answer, name="answer_settings"),
    path("games/<game_id>/seats/read/", hosting_views.mark_read, name="room_chat_read"),
    path("games/<game_id>/hand-over/", handover_views.hand_over, name="hand_over"),
    path("games/<game_id>/give-seat/", handover_views.give_seat, name="give_seat"),
    path("games/<game_id>/take-over/", handover_views.take_over, name="take_over"),
]
