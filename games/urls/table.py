"""Routes of the game page."""

from django.urls import path

from games.views.table import _plans, moves, options, own_messages, pages

urlpatterns = [
    path("games/<game_id>/", pages.game, name="game"),
    path("games/<game_id>/changes/", pages.changes, name="game_changes"),
    path("games/<game_id>/move/", moves.move, name="game_move"),
    path("games/<game_id>/undo/", moves.undo, name="game_undo"),
    path("games/<game_id>/offer/", moves.offer, name="game_offer"),
    path("games/<game_id>/offer/answer/", moves.answer_offer, name="game_answer_offer"),
    path("games/<game_id>/log/", pages.log, name="game_log"),
    path("games/<game_id>/chat/", pages.messages, name="game_messages"),
    path("games/<game_id>/chat/say/", options.say, name="game_chat"),
    path("games/<game_id>/chat/read/", options.mark_read, name="game_chat_read"),
    path("games/<game_id>/chat/delete/", own_messages.delete_message, name="game_delete_message"),
    path("games/<game_id>/chat/held/", own_messages.settle_held_words, name="game_held_words"),
    path("games/<game_id>/notes/", options.save_notes, name="game_notes"),
    path("games/<game_id>/plan/", _plans.change_plan, name="game_plan"),
    path("games/<game_id>/orders/", options.set_orders, name="game_orders"),
    path("games/<game_id>/option/", options.choose, name="game_option"),
]
