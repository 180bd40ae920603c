from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Cast, Coalesce, Length


def measure_uploads(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """None of them gets a date: what was stored for good stays so."""

    def length(field: str) -> Length:
        return Length(Cast(field, models.TextField()))

    parts = apps.get_model("games", "RecordPart").objects.filter(record=OuterRef("pk"))
    total = parts.values("record").annotate(bytes=Sum(length("snapshot") + length("actions")))
    uploads = apps.get_model("games", "UploadedRecord").objects.using(
        schema_editor.connection.alias
    )
    uploads.update(
        size=length("map") + length("outline") + Coalesce(Subquery(total.values("bytes")), 0)
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0022_deleted_text")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="predecessors",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="Who had the seat before: [last `seq`, user id] each",
            ),
        ),
        migrations.AddField(
            model_name="uploadedrecord",
            name="lapses_at",
            field=models.DateTimeField(
                blank=True, help_text="Empty if it is kept for good", null=True
            ),
        ),
        migrations.AddField(
            model_name="uploadedrecord",
            name="size",
            field=models.PositiveIntegerField(default=0, help_text="In bytes, as stored"),
        ),
        migrations.RunPython(measure_uploads, migrations.RunPython.noop),
    ]
