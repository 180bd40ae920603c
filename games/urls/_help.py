from django.urls import path

from games.views import _help

urlpatterns = [
    path("help/", _help.contents, name="help"),
    path("help/<topic>/", _help.page, name="help_topic"),
]
