from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import account_required, signed_in_user
from accounts.mail import unsubscribe as subscriptions
from accounts.models import MailTopic, User
from accounts.preferences import PreferencesForm


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def settings_page(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name or zone never reaches the rest of the page.
    user = User.objects.get(pk=signed_in_user(request).pk)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("account_settings")
    return render(request, "accounts/settings.html", {"form": form})


@require_POST
@account_required
def resume_mail(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    User.objects.filter(pk=user.pk).update(refused_email="")
    messages.success(request, f"We will write to {user.email} again.")
    return redirect("account_settings")


# The signed token is the authority: a mail provider's one-click POST has no cookies.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    subscription = subscriptions.read_token(token)
    if subscription is None:
        raise Http404
    everything = "everything" in request.POST
    topics = list(MailTopic) if everything else subscription.topics
    if request.method == "POST":
        subscriptions.turn_off(subscription.user, topics)
    context = {
        "topics": topics,
        "name": subscription.user.display_name,
        "done": request.method == "POST",
    }
    return render(request, "accounts/unsubscribe.html", context)
