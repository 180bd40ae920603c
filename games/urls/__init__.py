from games.urls import _help, history, lobby, players, staff, table

urlpatterns = [
    *lobby.urlpatterns,
    *table.urlpatterns,
    *history.urlpatterns,
    *players.urlpatterns,
    *staff.urlpatterns,
    *_help.urlpatterns,
]
