"""Routes of the staff pages."""

from django.urls import path

from games.views import staff, staff_deeds

urlpatterns = [
    path("status.json", staff.monitor, name="monitor"),
    path("staff/", staff.status, name="staff_status"),
    path("staff/log/", staff.log, name="staff_log"),
    path("staff/reports/", staff.reports, name="staff_reports"),
    path("staff/reports/<int:report_id>/act/", staff_deeds.on_report, name="staff_report_deed"),
    path("staff/games/<game_id>/", staff.game, name="staff_game"),
    path("staff/games/<game_id>/act/", staff_deeds.on_game, name="staff_game_deed"),
    path("staff/players/<int:user_id>/", staff.player, name="staff_player"),
    path("staff/players/<int:user_id>/act/", staff_deeds.on_player, name="staff_player_deed"),
    path("staff/mail/<kind>/<int:mail_id>/drop/", staff_deeds.drop_mail, name="staff_drop_mail"),
    path("staff/sign-up-link/", staff_deeds.sign_up_link, name="staff_sign_up_link"),
]
