from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0017_mail_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="sentmail",
            name="is_private",
            field=models.BooleanField(default=False, help_text="It told only of private messages"),
        ),
    ]
