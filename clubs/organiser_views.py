"""Shows the pages for making and running a club: settings, members and channel."""

from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.guests import account_required, signed_in_user
from accounts.links import site_link
from clubs import club_changes, members
from clubs.forms import ActionForm, ClubForm
from clubs.guards import Visit, club_page, organisers_page
from clubs.models import Club, Membership
from games.engine.errors import Refusal
from games.notices.channel import Post
from games.notices.chat import views as chat_views
from games.notices.chat.views import HookForm
from languages.messages import Message, t

_MEMBERS_A_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(club_changes.create(signed_in_user(request), *form.chosen))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "clubs/new.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_page
def club_settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user = visit.club, signed_in_user(request)
    match request.POST.get("do"):
        case "renew_link":
            club_changes.renew_link(club.pk, user)
            messages.success(request, t("The club has a new link. The old one no longer works."))
            return redirect(club)
        case "close":
            club_changes.close(club.pk, user)
            return redirect(club)
    access = "listed" if club.is_listed else "private"
    initial = {"name": club.name, "about": club.about, "access": access}
    form = ClubForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            club_changes.change(club.pk, user, *form.chosen)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, t("The club’s settings are saved."))
            return redirect(club)
    return visit.render(request, "settings", form=form)


@require_http_methods(["GET", "HEAD", "POST"])
@club_page
def member_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    club = visit.club
    if request.method == "POST":
        if not visit.me:
            raise Refusal("not_member", "You aren't in this club.")
        messages.success(request, _act_on_member(request, club))
        return redirect(request.get_full_path())
    rows = club.memberships.select_related("user")
    rows = rows.order_by("-is_organiser", Lower("user__username"), "pk")
    removals = club.removals.select_related("user").order_by("-at")[:_MEMBERS_A_PAGE]
    successor = members.next_in_line(club, after=visit.me.user) if visit.me else None
    return visit.render(
        request,
        "members",
        page=Paginator(rows, _MEMBERS_A_PAGE).get_page(request.GET.get("page")),
        removals=removals if visit.is_organiser else (),
        successor=successor,
        leaving_means=_leaving_means(visit, successor),
    )


def _leaving_means(visit: Visit, successor: Membership | None) -> str:
    if visit.club.closed_at:
        # Translators: this is about leaving a club.
        return t("You can no longer read its history, and can’t come back.")
    if successor is None:
        # Translators: this is about leaving a club.
        return t("You are its last member, so it closes for good.")
    # Translators: "its" is a club's.
    means = [t("You leave its tournaments and open games too."), t("Your other games go on.")]
    if successor.user.is_active and not successor.is_organiser:
        # Translators: "its" is a club's.
        means.append(t("{name} becomes its organiser.", name=successor.user.display_name))
    return " ".join(means)


def _act_on_member(request: HttpRequest, club: Club) -> str:
    """Does what the pressed button asks, and returns what to tell the reader."""
    user, form = signed_in_user(request), ActionForm(request.POST)
    data = form.cleaned_data if form.is_valid() else {}
    match data.get("do"), data.get("target"):
        case "step_down", _:
            members.step_down(club.pk, user)
            return t("You are no longer an organiser.")
        case "promote", int(target):
            members.promote(club.pk, user, target)
            # Translators: "They" is one person.
            return t("They are an organiser now.")
        case "hand_on", int(target):
            members.promote(club.pk, user, target, step_down=True)
            return t("You have handed the club over, and are still a member.")
        case "remove", int(target):
            members.remove(club.pk, user, target)
            # Translators: "They" is one person.
            return t("They are no longer in the club. We have told them.")
        case "let_back", int(target):
            members.let_back(club.pk, user, target)
            # Translators: "They" is one person.
            return t("They can join again. Send them the club’s link.")
    raise Refusal("no_such_deed", "That can't be done here.")


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_page
def channel(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user = visit.club, signed_in_user(request)
    form = HookForm(request.POST if request.method == "POST" else None)
    words = Message("It works. New members, open games and results will come here.")
    greeting = Post(club.display_name, words, site_link("club", club.pk))
    match chat_views.action_of(request):
        case "remove":
            club_changes.disconnect_hook(club.pk, user, request.POST.get("hook", ""))
            messages.success(request, t("The channel is disconnected."))
        case "test":
            chat_views.try_out(request, club.hook, greeting)
        case _:
            keep = partial(club_changes.connect_hook, club.pk, user)
            if not chat_views.connect(request, form, keep, greeting):
                return visit.render(request, "channel", hook=club.hook, form=form, may_change=True)
    return redirect("club_channel", club.pk)
