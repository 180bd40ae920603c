from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_rating_rules_3"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="deleted_text",
            field=models.TextField(blank=True, help_text="The message, if its writer deleted it"),
        ),
    ]
