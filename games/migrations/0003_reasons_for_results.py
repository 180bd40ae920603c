from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_player_tidings"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="cause",
            field=models.CharField(
                blank=True,
                choices=[
                    ("elimination", "Elimination"),
                    ("resignation", "Resignation"),
                    ("forfeit", "Forfeit"),
                    ("account_closed", "Account closed"),
                    ("conquest", "Conquest"),
                    ("round_limit", "Round limit"),
                    ("abandoned", "Abandoned"),
                    ("called_off", "Called off"),
                    ("staff", "Ended by staff"),
                    ("cancelled", "Cancelled"),
                    ("unfilled", "Never filled"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="inherited",
            field=models.PositiveIntegerField(default=0, help_text="Entries played in that game"),
        ),
        migrations.AddField(
            model_name="game",
            name="rating_rules",
            field=models.PositiveSmallIntegerField(
                default=2, help_text="Under 1, everyone is rated and a takeover is final"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="unrated_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("bot", "a bot has a seat"),
                    ("map", "its map is an uploaded one"),
                    ("prices", "its prices are changed"),
                    ("guest", "a guest took a seat"),
                    ("no_winner", "it ended with no winner"),
                    ("too_few_moved", "fewer than two people made a move themselves"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="deserted",
            field=models.BooleanField(
                default=False, help_text="Placed as having left at a takeover"
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="has_acted",
            field=models.BooleanField(default=False, help_text="By hand. Kept from rating rules 2"),
        ),
        migrations.AddField(
            model_name="player",
            name="left_out",
            field=models.BooleanField(default=False, help_text="Of the rating, for want of a move"),
        ),
        migrations.AddField(
            model_name="player",
            name="out_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("elimination", "Elimination"),
                    ("resignation", "Resignation"),
                    ("forfeit", "Forfeit"),
                    ("account_closed", "Account closed"),
                    ("conquest", "Conquest"),
                    ("round_limit", "Round limit"),
                    ("abandoned", "Abandoned"),
                    ("called_off", "Called off"),
                    ("staff", "Ended by staff"),
                    ("cancelled", "Cancelled"),
                    ("unfilled", "Never filled"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[("won", "Won"), ("lost", "Lost"), ("unfinished", "No winner")],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="turns_by_hand",
            field=models.PositiveIntegerField(default=0, help_text="Of `turns_had`"),
        ),
        migrations.AddField(
            model_name="player",
            name="turns_had",
            field=models.PositiveIntegerField(default=0, help_text="Kept from rating rules 2"),
        ),
    ]
