from django.db import migrations, models

import languages.current


def _language(default: object) -> "models.CharField[str, str]":
    return models.CharField(
        blank=True, default=default, help_text="Blank until a browser names one", max_length=16
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0015_second_factor_link")]

    operations = [
        # Those who have been reading English keep it until they choose.
        migrations.AddField("user", "language", _language("en")),
        migrations.AlterField("user", "language", _language(languages.current.code_in_use)),
        migrations.AddField(
            "user",
            "language_was_offered",
            models.BooleanField(default=False, help_text="The browser's, once"),
        ),
    ]
