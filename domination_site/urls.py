"""Includes every app's routes."""

from django.contrib import admin
from django.urls import include, path

from domination_site.doctor.address import answering_the_doctor
from domination_site.health import healthz
from domination_site.well_known import favicon, robots

urlpatterns = [
    path("healthz", answering_the_doctor(healthz), name="healthz"),
    path("robots.txt", robots, name="robots"),
    path("favicon.ico", favicon, name="favicon"),
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("", include("clubs.urls")),
    path("", include("games.urls")),
]
