from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_vacation_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="deleted_text",
            field=models.TextField(blank=True, help_text="The message, if its writer deleted it"),
        ),
    ]
