"""Shows the pages for settings, changing one's name, and stopping or resuming mail."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.forms import NameForm
from accounts.guests import account_required, signed_in_user
from accounts.mail import unsubscribe as subscriptions
from accounts.mail.refusals import note_sign_of_life
from accounts.models import MailTopic, User
from accounts.names import FORMER_NAMES_HELD, RENAMES
from accounts.preferences import PreferencesForm
from languages.messages import t
from web.double_submit import safe_to_repeat


@safe_to_repeat
@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def settings_page(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name or zone never reaches the rest of the page.
    user = User.objects.get(pk=signed_in_user(request).pk)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        try:
            form.save()
        except ValidationError as error:  # The name went to someone else just now.
            form.add_error("new_name", error)
        else:
            messages.success(request, _saved(form))
            return redirect("account_settings")
    return render(request, "accounts/settings.html", {"form": form})


def _saved(form: PreferencesForm) -> str:
    changed = set(form.changed_data)
    moves_sleep = form.instance.sleep_hours and changed & {"sleep_from", "time_zone"}
    if "sleep_hours" in changed or moves_sleep:
        return t("Your settings are saved. New sleep hours start with your next turn in each game.")
    return t("Your settings are saved.")


@require_POST
@account_required
def resume_mail(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    note_sign_of_life(user)
    messages.success(request, t("We will keep sending emails to {email}.", email=user.email))
    return redirect("account_settings")


# The signed token is the authority: a mail provider's one-click POST has no cookies.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    subscription = subscriptions.read_token(token)
    if subscription is None:
        return render(request, "accounts/unsubscribe_ended.html", status=404)
    everything = "everything" in request.POST
    topics = list(MailTopic) if everything else subscription.topics
    if request.method == "POST":
        subscriptions.turn_off(subscription.user, topics)
        note_sign_of_life(subscription.user)
    context = {
        "topics": topics,
        "name": subscription.user.display_name,
        "done": request.method == "POST",
    }
    return render(request, "accounts/unsubscribe.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def change_name(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = NameForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid() and form.save():
        messages.success(request, t("You now play as {name}.", name=user.username))
        return redirect("account_settings")
    context = {"form": form, "held": FORMER_NAMES_HELD, "limit": RENAMES}
    return render(request, "accounts/name.html", context)
