"""Users' maps become editions with the standard rules, and keep their ids."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0026_plainer_labels"),
        ("clubs", "0005_plainer_labels"),  # an earlier one points to the model by its old name
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint("uploadedmap", "map_uploaded_once"),
        migrations.RenameModel("UploadedMap", "Edition"),
        migrations.RenameField("edition", "uploaded_at", "created_at"),
        migrations.AlterField(
            "edition",
            "owner",
            models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="editions",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField("edition", "house_rules", models.JSONField(blank=True, default=dict)),
        migrations.AddField(
            "edition",
            "share_key",
            models.CharField(blank=True, help_text="Empty while it has no link", max_length=32),
        ),
        migrations.AddIndex("edition", models.Index(fields=["share_key"], name="edition_by_link")),
        migrations.AddField(
            "report",
            "edition",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.edition",
            ),
        ),
        migrations.AlterField(
            "staffaction",
            "kind",
            models.CharField(
                choices=[
                    ("extend_deadline", "Extended the deadline"),
                    ("rebuild_game", "Rebuilt the game from its log"),
                    ("abandon_game", "Abandoned the game"),
                    ("remove_title", "Removed the title"),
                    ("remove_message", "Removed a chat message"),
                    ("remove_name", "Removed the name"),
                    ("rename_edition", "Removed an edition’s names"),
                    ("delete_edition", "Deleted an edition"),
                    ("suspend", "Suspended the account"),
                    ("reinstate", "Reinstated the account"),
                    ("close_report", "Closed a report"),
                    ("drop_mail", "Dropped a stuck mail"),
                    ("sign_up_link", "Made a sign-up link"),
                ],
                max_length=24,
            ),
        ),
    ]
