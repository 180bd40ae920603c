"""Routes for web push."""

from django.urls import path

from games.views import _push

urlpatterns = [
    path("service-worker.js", _push.service_worker, name="service_worker"),
    path("accounts/settings/push.json", _push.state, name="push_state"),
    path("accounts/settings/push/on/", _push.turn_on, name="push_on"),
    path("accounts/settings/push/off/", _push.turn_off, name="push_off"),
    path("accounts/settings/push/remove/", _push.remove, name="push_remove"),
]
