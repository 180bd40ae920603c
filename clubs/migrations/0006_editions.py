"""A club's shared maps become shared editions."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_plainer_labels"), ("games", "0027_editions")]

    operations = [
        migrations.RemoveConstraint("sharedmap", "map_shared_once"),
        migrations.RenameModel("SharedMap", "SharedEdition"),
        migrations.RenameField("sharededition", "upload", "edition"),
        migrations.AlterField(
            "sharededition",
            "club",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="editions",
                to="clubs.club",
            ),
        ),
        migrations.AddConstraint(
            "sharededition",
            models.UniqueConstraint(fields=("club", "edition"), name="edition_shared_once"),
        ),
    ]
