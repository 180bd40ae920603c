from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0024_orders_stop_wording")]

    operations = [
        migrations.RenameField("player", "tidings", "seat_notices"),
        migrations.RenameModel("Bulletin", "GeneralNotice"),
        migrations.RenameIndex("generalnotice", "generalnotice_due", old_name="bulletin_due"),
        migrations.AlterField(
            "generalnotice",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL,
                models.CASCADE,
                related_name="general_notices",
                db_index=False,
            ),
        ),
    ]
