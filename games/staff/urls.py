"""Routes of the staff pages."""

from django.urls import path

from games.staff import views

urlpatterns = [
    path("status.json", views.monitor, name="monitor"),
    path("staff/", views.status, name="staff_status"),
    path("staff/log/", views.log, name="staff_log"),
    path("staff/reports/", views.reports, name="staff_reports"),
    path("staff/reports/<int:report_id>/act/", views.on_report, name="staff_report_action"),
    path("staff/games/<game_id>/", views.game, name="staff_game"),
    path("staff/games/<game_id>/act/", views.on_game, name="staff_game_action"),
    path("staff/players/<int:user_id>/", views.player, name="staff_player"),
    path("staff/players/<int:user_id>/act/", views.on_player, name="staff_player_action"),
    path("staff/editions/<int:edition_id>/", views.edition, name="staff_edition"),
    path("staff/mail/<kind>/<int:mail_id>/drop/", views.drop_mail, name="staff_drop_mail"),
    path("staff/sign-up-link/", views.sign_up_link, name="staff_sign_up_link"),
]
