"""`rebuild_ratings`: works ratings and results out afresh."""

from typing import Any

from django.core.management.base import BaseCommand

from games.ratings import results


class Command(BaseCommand):
    help = "Work out all ratings, results and head-to-head counts afresh from the ended games."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt ratings and results from {results.rebuild():,} games.")
