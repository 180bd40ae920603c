"""What staff have written about the site."""

from django.db import models

LONGEST_ANNOUNCEMENT = 300
LONGEST_PAPER = 30_000


class Papers(models.Model):
    """The one row of a site, once staff have saved it. The texts are Markdown."""

    announcement = models.TextField(blank=True, max_length=LONGEST_ANNOUNCEMENT)
    contact = models.EmailField(blank=True)
    terms = models.TextField(blank=True, max_length=LONGEST_PAPER)
    imprint = models.TextField(blank=True, max_length=LONGEST_PAPER)
    logo = models.BinaryField(default=b"", help_text="A small PNG, for pages")
    app_icon = models.BinaryField(default=b"", help_text="The logo as a large, opaque PNG")
    logo_digest = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="papers_once")]

    def __str__(self) -> str:
        return "The site's papers"

    @classmethod
    def load(cls) -> "Papers":
        return cls.objects.defer("logo", "app_icon").first() or cls(pk=1)
