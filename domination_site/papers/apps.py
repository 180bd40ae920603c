"""Configures the papers, and adds their tab to the staff pages."""

from django.apps import AppConfig
from django.urls import reverse


class PapersConfig(AppConfig):
    name = "domination_site.papers"

    def ready(self) -> None:
        from games.models.extensions import Link, staff_links

        staff_links.append(lambda request: [Link("Site", reverse("staff_site"))])
