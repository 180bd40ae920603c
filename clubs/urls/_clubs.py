"""Routes of the clubs' pages."""

from django.urls import path

from clubs.views import _club_pages, _club_staff, _club_tables, _joining, _organising

urlpatterns = [
    path("clubs/", _club_pages.club_list, name="clubs"),
    path("clubs/new/", _organising.new_club, name="new_club"),
    path("clubs/<club_id>/", _club_pages.home, name="club"),
    path("clubs/<club_id>/join/", _joining.join, name="join_club"),
    path("clubs/<club_id>/leave/", _joining.leave, name="leave_club"),
    path("clubs/<club_id>/results/", _club_pages.results, name="club_results"),
    path("clubs/<club_id>/history/", _club_pages.history, name="club_history"),
    path("clubs/<club_id>/members/", _organising.members, name="club_members"),
    path("clubs/<club_id>/maps/", _club_tables.maps, name="club_maps"),
    path("clubs/<club_id>/table/", _club_tables.new_table, name="new_club_table"),
    path("clubs/<club_id>/settings/", _organising.club_settings, name="club_settings"),
    path("clubs/<club_id>/channel/", _organising.channel, name="club_channel"),
    path("clubs/<club_id>/report/", _club_staff.report, name="report_club"),
    path("staff/clubs/", _club_staff.club_list, name="staff_clubs"),
    path("staff/clubs/<club_id>/", _club_staff.club, name="staff_club"),
]
