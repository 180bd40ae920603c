from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0016_language")]

    operations = [
        migrations.AddField(
            model_name="accountmail",
            name="language",
            field=models.CharField(default="en", max_length=16),
        ),
    ]
