"""Routes of the game page."""

from django.urls import path

from games.table import move_views, option_views, views

urlpatterns = [
    path("games/<game_id>/", views.game, name="game"),
    path("games/<game_id>/move/", move_views.move, name="game_move"),
    path("games/<game_id>/undo/", move_views.undo, name="game_undo"),
    path("games/<game_id>/offer/", move_views.offer, name="game_offer"),
    path("games/<game_id>/offer/answer/", move_views.answer_offer, name="game_answer_offer"),
    path("games/<game_id>/chat/", views.messages, name="game_messages"),
    path("games/<game_id>/chat/say/", option_views.say, name="game_chat"),
    path("games/<game_id>/chat/read/", option_views.mark_read, name="game_chat_read"),
    path("games/<game_id>/chat/delete/", option_views.delete_message, name="game_delete_message"),
    path("games/<game_id>/chat/held/", option_views.settle_held_words, name="game_held_words"),
    path("games/<game_id>/notes/", option_views.save_notes, name="game_notes"),
    path("games/<game_id>/plan/", move_views.change_plan, name="game_plan"),
    path("games/<game_id>/orders/", option_views.turn_orders_off, name="game_orders"),
    path("games/<game_id>/option/", option_views.choose, name="game_option"),
]
