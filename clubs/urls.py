"""Routes every page about clubs and tournaments."""

from django.urls import include, path

from clubs import organiser_views, staff_views, views

urlpatterns = [
    path("clubs/", views.club_list, name="clubs"),
    path("clubs/new/", organiser_views.new_club, name="new_club"),
    path("clubs/<club_id>/", views.home, name="club"),
    path("clubs/<club_id>/join/", views.join, name="join_club"),
    path("clubs/<club_id>/leave/", views.leave, name="leave_club"),
    path("clubs/<club_id>/results/", views.results, name="club_results"),
    path("clubs/<club_id>/history/", views.history, name="club_history"),
    path("clubs/<club_id>/members/", organiser_views.member_list, name="club_members"),
    path("clubs/<club_id>/maps/", views.maps, name="club_maps"),
    path("clubs/<club_id>/table/", views.new_table, name="new_club_table"),
    path("clubs/<club_id>/settings/", organiser_views.club_settings, name="club_settings"),
    path("clubs/<club_id>/channel/", organiser_views.channel, name="club_channel"),
    path("clubs/<club_id>/report/", staff_views.report, name="report_club"),
    path("staff/clubs/", staff_views.club_list, name="staff_clubs"),
    path("staff/clubs/<club_id>/", staff_views.club, name="staff_club"),
    path("", include("clubs.tournaments.urls")),
]
