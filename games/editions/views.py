"""An edition's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.editions.access import edition_or_404


@require_safe
def edition_page(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = edition_or_404(request, edition_id)
    return render(request, "games/editions/edition.html", {"edition": edition})
