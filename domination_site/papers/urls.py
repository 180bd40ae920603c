"""Routes of the site's papers."""

from django.urls import path

from domination_site.papers import views
from domination_site.papers.privacy import privacy
from languages.messages import Message

_TERMS = Message("Terms", context="of using the site")
_IMPRINT = Message("Imprint")

urlpatterns = [
    path("privacy/", privacy, name="privacy"),
    path("terms/", views.paper, {"field": "terms", "title": _TERMS}, name="terms"),
    path("imprint/", views.paper, {"field": "imprint", "title": _IMPRINT}, name="imprint"),
    path("logo.png", views.picture, {"field": "logo"}, name="logo"),
    path("app-icon.png", views.picture, {"field": "app_icon"}, name="app_icon"),
    path("favicon.ico", views.favicon, name="favicon"),
    path("site.webmanifest", views.manifest, name="manifest"),
    path("staff/site/", views.edit, name="staff_site"),
]
