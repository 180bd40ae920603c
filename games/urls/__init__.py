from games.urls import history, lobby, players, staff, table

urlpatterns = [
    *lobby.urlpatterns,
    *table.urlpatterns,
    *history.urlpatterns,
    *players.urlpatterns,
    *staff.urlpatterns,
]
