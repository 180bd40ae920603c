"""Shows the papers and the installed app's manifest, and lets staff edit the papers."""

from django.conf import settings
from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import signed_in_user
from domination_site.papers.forms import PapersForm
from domination_site.papers.logo import APP_ICON_SIDE, MOST_MEGABYTES, NAVY
from domination_site.papers.markdown import page_html
from domination_site.papers.models import Papers
from domination_site.papers.summary import KEPT_SECONDS, remember, summary
from games.staff.views import staff_required
from languages.current import current
from languages.messages import Message, t
from languages.speaking import ignores_account, speaking
from web.request_limits import accepts_upload

_YEAR = 365 * 24 * 3600


@require_safe
def paper(request: HttpRequest, field: str, title: Message) -> HttpResponse:
    if not (text := getattr(Papers.load(), field)):
        raise Http404
    return render(request, "papers/paper.html", {"title": title, "html": page_html(text)})


@ignores_account
@require_safe
def picture(request: HttpRequest, field: str) -> HttpResponse:
    png, digest = Papers.objects.values_list(field, "logo_digest").first() or (b"", "")
    if not png:
        raise Http404
    response = HttpResponse(bytes(png), "image/png")
    patch_cache_control(response, max_age=_YEAR if request.GET.get("v") == digest else 0)
    return response


@ignores_account
@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(summary().app_icon_url)


@ignores_account
@require_safe
@cache_control(max_age=600)
def manifest(request: HttpRequest) -> JsonResponse:
    # A browser asks for it without cookies, so the page's link names the language.
    with speaking(request.GET.get("language", "")):
        return JsonResponse(_app(), content_type="application/manifest+json")


def _app() -> dict[str, object]:
    icons = {side: static(f"site/icon-{side}.png") for side in (192, 512)}
    if (papers := summary()).logo_digest:
        icons = {APP_ICON_SIDE: papers.app_icon_url}
    return {
        "id": "/",
        "lang": current().code,
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": t("Settle islands, raise armies and take castles, one turn at a time."),
        "start_url": reverse("my_games"),
        "scope": "/",
        "display": "standalone",
        "background_color": NAVY,
        "theme_color": NAVY,
        "icons": [
            {"src": url, "sizes": f"{side}x{side}", "type": "image/png", "purpose": "any maskable"}
            for side, url in icons.items()
        ],
        "shortcuts": [
            {"name": t("Next game"), "url": reverse("next_game")},
            {"name": t("New game"), "url": reverse("new_game")},
        ],
    }


@accepts_upload(MOST_MEGABYTES)
@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def edit(request: HttpRequest) -> HttpResponse:
    saved = Papers.load()
    remember(saved)  # so that staff see their edit at once, whichever process answers
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = PapersForm(data, files, initial=model_to_dict(saved))
    if not saved.logo_digest:
        del form.fields["remove_logo"]
    if form.is_valid():
        form.save(signed_in_user(request))
        remember(Papers.load())
        messages.success(request, f"Saved. Pages will show it within {KEPT_SECONDS} seconds.")
        return redirect("staff_site")
    return render(request, "papers/edit.html", {"form": form})
