import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_hosting"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="The next try; empty once settled",
                        null=True,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("first_tried_at", models.DateTimeField(blank=True, null=True)),
                ("last_error", models.CharField(blank=True, max_length=200)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("sent", "Sent"),
                            ("stale", "No longer true when it fell due"),
                            ("unwanted", "Muted, turned off, or with no address to go to"),
                            ("in_digest", "Handed to a digest"),
                            ("elsewhere", "Told by push or chat instead"),
                            ("refused", "The address was refused for good"),
                            ("failed", "Turned down by the mail server for days"),
                        ],
                        max_length=16,
                    ),
                ),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "channel",
                    models.CharField(help_text="The same as its target's", max_length=16),
                ),
                (
                    "occasion",
                    models.CharField(
                        help_text="What it is about; a target gets it once", max_length=64
                    ),
                ),
                (
                    "data",
                    models.JSONField(
                        blank=True, default=dict, help_text="For wording one with no notice"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Target",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("channel", models.CharField(max_length=16)),
                ("address", models.TextField(help_text="A secret: whoever has it can post there")),
                ("label", models.CharField(blank=True, max_length=100)),
                (
                    "details",
                    models.JSONField(blank=True, default=dict, help_text="The channel's own"),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_sent_at", models.DateTimeField(blank=True, null=True)),
                (
                    "failures",
                    models.PositiveIntegerField(
                        default=0, help_text="Tries in a row that it failed"
                    ),
                ),
                ("failing_since", models.DateTimeField(blank=True, null=True)),
                ("last_error", models.CharField(blank=True, max_length=200)),
                ("resting_until", models.DateTimeField(blank=True, null=True)),
                ("switched_off_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        # Notices from before there were targets have nowhere else to go.
        migrations.AddField(
            model_name="notice",
            name="is_fanned_out",
            field=models.BooleanField(default=True, help_text="Its deliveries have been made"),
        ),
        migrations.AlterField(
            model_name="notice",
            name="is_fanned_out",
            field=models.BooleanField(default=False, help_text="Its deliveries have been made"),
        ),
        migrations.AlterField(
            model_name="digest",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("sent", "Sent"),
                    ("stale", "No longer true when it fell due"),
                    ("unwanted", "Muted, turned off, or with no address to go to"),
                    ("in_digest", "Handed to a digest"),
                    ("elsewhere", "Told by push or chat instead"),
                    ("refused", "The address was refused for good"),
                    ("failed", "Turned down by the mail server for days"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="invitationmail",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("sent", "Sent"),
                    ("stale", "No longer true when it fell due"),
                    ("unwanted", "Muted, turned off, or with no address to go to"),
                    ("in_digest", "Handed to a digest"),
                    ("elsewhere", "Told by push or chat instead"),
                    ("refused", "The address was refused for good"),
                    ("failed", "Turned down by the mail server for days"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("sent", "Sent"),
                    ("stale", "No longer true when it fell due"),
                    ("unwanted", "Muted, turned off, or with no address to go to"),
                    ("in_digest", "Handed to a digest"),
                    ("elsewhere", "Told by push or chat instead"),
                    ("refused", "The address was refused for good"),
                    ("failed", "Turned down by the mail server for days"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("is_fanned_out", False)), fields=["id"], name="notice_new"
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="notice",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="games.notice",
            ),
        ),
        migrations.AddField(
            model_name="target",
            name="added_by",
            field=models.ForeignKey(
                blank=True,
                help_text="Who gave a table its hook",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="table_targets",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="target",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="targets",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="target",
            name="user",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="targets",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="target",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deliveries",
                to="games.target",
            ),
        ),
        migrations.AddConstraint(
            model_name="target",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("game__isnull", False), ("user__isnull", True)),
                    models.Q(("game__isnull", True), ("user__isnull", False)),
                    _connector="OR",
                ),
                name="target_of_user_or_table",
            ),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="delivery_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("target", "occasion"), name="delivery_once"),
        ),
    ]
