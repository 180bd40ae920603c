"""Checks that staff can reach their pages on an https site."""

from accounts.models import User
from accounts.passkeys.stored import staff_without_second_factor
from domination_site.doctor import Note
from domination_site.doctor.storage import has_current_tables


def check_staff() -> str:
    if not has_current_tables():
        raise Note("Not checked until the database is up to date.")
    if names := sorted(staff_without_second_factor().values_list("username", flat=True)):
        raise Note(
            f"No second factor, and so no staff pages, for: {', '.join(names)}. "
            "Run `domination second_factor NAME` for each."
        )
    if not User.objects.filter(is_staff=True, is_active=True).exists():
        raise Note("There are none yet. Run `domination createsuperuser`.")
    return "Each has a second factor."
