from django.core.management import call_command

from accounts.rate_limits import forget_ended_windows


def tidy() -> None:
    """Remove what has run out: sessions and rate counts."""
    call_command("clearsessions")
    forget_ended_windows()
