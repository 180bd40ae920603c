"""The site's routes, and the baseline: a view that only finds out who is signed in."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from domination_site.urls import urlpatterns as site_patterns


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=200 if request.user.is_authenticated else 403)


urlpatterns = [path("empty/", empty), *site_patterns]
