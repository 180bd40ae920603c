"""Routes for a player's own affairs: vacations, tokens, their data, blocks and reports."""

from django.urls import path

from games.notices import views as notices_views
from games.players import account_views, blocking_views, confirming_views

urlpatterns = [
    path("accounts/vacation/", account_views.vacation, name="vacation"),
    path(
        "accounts/vacation/<int:vacation_id>/end/", account_views.end_vacation, name="end_vacation"
    ),
    path("accounts/settings/test/", notices_views.send_tests, name="send_tests"),
    path("accounts/export/", account_views.export_data, name="export_data"),
    path("accounts/delete/", account_views.delete_account, name="delete_account"),
    path("accounts/tokens/", account_views.token_list, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", account_views.revoke_token, name="revoke_token"),
    path("accounts/seat/", confirming_views.by_code, name="confirm_seat"),
    path("accounts/seat/<key>/", confirming_views.by_link, name="confirm_seat_by_link"),
    path("accounts/blocked/", blocking_views.blocked_players, name="blocked_players"),
    path("players/<username>/block/", blocking_views.block_player, name="block_player"),
    path("players/<username>/report/", blocking_views.report_player, name="report_player"),
    path("editions/<int:edition_id>/report/", blocking_views.report_edition, name="report_edition"),
    path("games/<game_id>/mute/", blocking_views.mute_game, name="mute_game"),
]
