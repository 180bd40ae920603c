"""Routes for a player's own affairs: vacations, tokens, their data, blocks and reports."""

from django.urls import path

from games.views import _channels, _confirming, own_account, peace, token_views

urlpatterns = [
    path("accounts/vacation/", own_account.vacation, name="vacation"),
    path("accounts/vacation/<int:vacation_id>/end/", own_account.end_vacation, name="end_vacation"),
    path("accounts/settings/test/", _channels.send_tests, name="send_tests"),
    path("accounts/export/", own_account.export_data, name="export_data"),
    path("accounts/delete/", own_account.delete_account, name="delete_account"),
    path("accounts/tokens/", token_views.token_list, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", token_views.revoke_token, name="revoke_token"),
    path("accounts/seat/", _confirming.by_code, name="confirm_seat"),
    path("accounts/seat/<key>/", _confirming.by_link, name="confirm_seat_by_link"),
    path("accounts/blocked/", peace.blocked_players, name="blocked_players"),
    path("players/<username>/block/", peace.block_player, name="block_player"),
    path("players/<username>/report/", peace.report_player, name="report_player"),
    path("games/<game_id>/mute/", peace.mute_game, name="mute_game"),
]
