"""Says who may see an edition: its owner, whoever has its link, its clubs and staff."""

from django.http import Http404, HttpRequest

from accounts.passkeys.guard import has_staff_powers
from games.lobby.maps import editions_for, linked_edition
from games.models import Edition
from games.store.unreadable import board_for_lists


def edition_or_404(request: HttpRequest, edition_id: int) -> Edition:
    edition = Edition.objects.filter(pk=edition_id).first()
    if edition is None or not _may_see(request, edition):
        raise Http404("There is no such edition.")
    edition.board = board_for_lists(edition.copy_id)  # so that a damaged one can be deleted
    return edition


def own_edition_or_404(request: HttpRequest, edition_id: int) -> Edition:
    edition = edition_or_404(request, edition_id)
    if edition.owner_id != request.user.pk:
        raise Http404("Only its owner can change an edition.")
    return edition


def is_among_theirs(request: HttpRequest, edition: Edition) -> bool:
    """Whether the user owns it or shares a club with it, and so needs no link."""
    if (user_id := request.user.pk) is None:
        return False
    return edition.owner_id == user_id or editions_for(user_id).filter(pk=edition.pk).exists()


def _may_see(request: HttpRequest, edition: Edition) -> bool:
    if has_staff_powers(request) or is_among_theirs(request, edition):
        return True
    return linked_edition(request.GET.get("key", "")) == edition
