"""Shows the pages where a player or a table connects a chat app."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from accounts.guests import account_required, signed_in_user
from accounts.rate_limits import RateLimited
from games.engine.errors import Refusal
from games.models import Target
from games.notices.channel import Post
from games.notices.chat import hooks, table_posts
from games.notices.chat.addresses import APPS, UnknownApp, Unusable
from games.notices.chat.queries import hook_of, own_hook, why_not_change
from games.play.game_names import name_of
from games.store.access import visible_table
from games.store.table import Table
from languages.messages import Message, t


class HookForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Discord, Slack or ntfy address"),
        error_messages={"required": gettext_lazy("Paste the address first.")},
        widget=forms.TextInput(
            {
                "inputmode": "url",
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("Which app is it for?"),
        choices=APPS,
        required=False,
        widget=forms.RadioSelect,
    )
    asks_kind = False


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def own(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    hook = own_hook(user)
    form = HookForm(request.POST if request.method == "POST" else None)
    if request.POST.get("do") == "remove":
        if hook and request.POST.get("hook", str(hook.pk)) != str(hook.pk):
            messages.error(
                request, t("Another chat app has just been connected, so we kept that one.")
            )
        else:
            hooks.remove_own(user)
            messages.success(request, t("Your chat app is disconnected."))
    elif action_of(request) == "test":
        try_out(request, hook)
    elif not connect(request, form, partial(hooks.set_own, user)):
        return render(request, "games/notices/own_hook.html", {"hook": hook, "form": form})
    return redirect("own_hook")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def of_table(request: HttpRequest, game_id: str) -> HttpResponse:
    user = signed_in_user(request)
    table = visible_table(game_id, user.pk)
    if not table.player_of(user.pk):
        raise Http404("Only the players can see a game's group channel.")
    form = HookForm(request.POST if request.method == "POST" else None)
    try:
        if form.is_bound and _act_at_table(request, table, form):
            return redirect("table_hook", game_id)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("table_hook", game_id)
    hook = hook_of(table)
    why_not = why_not_change(table, user, hook)
    context = {"game": table.game, "name": name_of(table.game), "hook": hook, "form": form}
    context |= {"why_not": why_not, "may_change": not why_not}
    return render(request, "games/notices/table_hook.html", context)


def _act_at_table(request: HttpRequest, table: Table, form: HookForm) -> bool:
    """Does what the pressed button asks. Returns False if the form must be shown again."""
    user, game = signed_in_user(request), table.game
    hook = hooks.check_may_change(table, user)
    greeting = table_posts.about(
        game, Message("It works. Turns, conquests and the result will come here.")
    )
    match action_of(request):
        case "remove":
            hooks.disconnect(game.pk, user, request.POST.get("hook", ""))
            messages.success(request, t("The channel is disconnected."))
        case "test":
            try_out(request, hook, greeting)
        case _:
            return connect(request, form, partial(hooks.connect, game.pk, user), greeting)
    return True


def action_of(request: HttpRequest) -> str:
    """Returns the button pressed. With a new address typed, "Send a test" connects that one."""
    action = request.POST.get("do", "")
    return "" if action == "test" and request.POST.get("url", "").strip() else action


def connect(
    request: HttpRequest,
    form: HookForm,
    keep: Callable[[Target], None],
    greeting: Post | None = None,
) -> bool:
    """Tests the form's address and keeps it, or else leaves the reason on the form."""
    if not form.is_valid():
        return False
    url, kind = form.cleaned_data["url"], form.cleaned_data["kind"]
    try:
        hook = hooks.make_hook(signed_in_user(request), url, kind, greeting)
    except (Unusable, RateLimited) as error:
        form.asks_kind = bool(kind) or isinstance(error, UnknownApp)
        form.add_error("url", str(error))
        return False
    keep(hook)
    messages.success(
        request, t("{app} is connected. Look there for our test message.", app=hook.label)
    )
    return True


def try_out(request: HttpRequest, hook: Target | None, greeting: Post | None = None) -> None:
    if hook is None:
        messages.error(request, t("No chat app is connected."))
        return
    says = [t("We sent a test message to {app}.", app=hook.label)]
    if hook.switched_off_at:
        # Translators: "it" is the connection to a chat app.
        says.append(t("It is switched on again."))
    try:
        hooks.try_out(signed_in_user(request), hook, greeting)
    except (Unusable, RateLimited) as error:
        messages.error(request, " ".join([t("The test didn’t arrive."), str(error)]))
    else:
        messages.success(request, " ".join(says))
