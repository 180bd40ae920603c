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
    ]
