"""Routes the pages for chat apps and push."""

from django.urls import path

from games.notices.chat import views as chat_views
from games.notices.push import views as push_views

urlpatterns = [
    path("accounts/chat-app/", chat_views.own, name="own_hook"),
    path("games/<game_id>/channel/", chat_views.of_table, name="table_hook"),
    path("service-worker.js", push_views.service_worker, name="service_worker"),
    path("accounts/settings/push.json", push_views.state, name="push_state"),
    path("accounts/settings/push/on/", push_views.turn_on, name="push_on"),
    path("accounts/settings/push/off/", push_views.turn_off, name="push_off"),
    path("accounts/settings/push/remove/", push_views.remove, name="push_remove"),
]
