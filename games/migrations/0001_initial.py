import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="MapCopy",
            fields=[
                (
                    "digest",
                    models.CharField(
                        help_text="SHA-256 of `data`",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "digest",
                    models.CharField(
                        editable=False, help_text="SHA-256", max_length=64, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "last_used_at",
                    models.DateTimeField(blank=True, help_text="To within an hour", null=True),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("won", models.PositiveIntegerField(default=0)),
                ("lost", models.PositiveIntegerField(default=0)),
                ("unfinished", models.PositiveIntegerField(default=0)),
                ("rated_games", models.PositiveIntegerField(default=0)),
                ("rated_wins", models.PositiveIntegerField(default=0)),
                ("last_rated_at", models.DateTimeField(blank=True, null=True)),
                ("mu", models.FloatField(blank=True, help_text="Estimated skill", null=True)),
                ("sigma", models.FloatField(blank=True, help_text="How unsure that is", null=True)),
                ("rating", models.FloatField(blank=True, help_text="As shown", null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("rating__isnull", False)),
                        fields=["-rating", "user"],
                        name="career_ladder",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Digest",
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
                            ("refused", "The address was refused for good"),
                            ("failed", "Turned down by the mail server for days"),
                        ],
                        max_length=16,
                    ),
                ),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                ("morning", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="digests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_game_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("is_public", models.BooleanField(default=True)),
                (
                    "invite_key",
                    models.CharField(default=games.models.game.new_link_key, max_length=32),
                ),
                (
                    "share_key",
                    models.CharField(blank=True, help_text="Empty until shared", max_length=32),
                ),
                ("seats", models.PositiveSmallIntegerField()),
                (
                    "map_key",
                    models.CharField(
                        blank=True, help_text="Empty for an uploaded map", max_length=80
                    ),
                ),
                ("house_rules", models.JSONField(blank=True, default=dict)),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("turn_time", models.DurationField(default=datetime.timedelta(days=2))),
                (
                    "allows_absence",
                    models.BooleanField(default=True, help_text="Sleep hours and vacations"),
                ),
                ("stand_ins", models.BooleanField(default=True)),
                ("rated", models.BooleanField(default=False)),
                (
                    "dice_secret",
                    models.CharField(
                        default=games.models.game.new_dice_secret, editable=False, max_length=64
                    ),
                ),
                ("dice_drawn", models.PositiveIntegerField(default=0)),
                (
                    "seq",
                    models.PositiveIntegerField(
                        default=0, help_text="Length of the log: a move's version"
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises with any visible change"
                    ),
                ),
                ("phase", models.CharField(blank=True, max_length=16)),
                ("round", models.PositiveIntegerField(default=0)),
                (
                    "seat",
                    models.PositiveSmallIntegerField(blank=True, help_text="To move", null=True),
                ),
                (
                    "winner",
                    models.PositiveSmallIntegerField(blank=True, help_text="A seat", null=True),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("elimination", "Elimination"),
                            ("conquest", "Conquest"),
                            ("round_limit", "Round limit"),
                            ("abandoned", "Abandoned"),
                            ("called_off", "Called off"),
                            ("cancelled", "Cancelled"),
                            ("unfilled", "Never filled"),
                        ],
                        max_length=16,
                    ),
                ),
                ("open_offers", models.PositiveSmallIntegerField(default=0)),
                (
                    "turn_seq",
                    models.PositiveIntegerField(default=0, help_text="`seq` when it began"),
                ),
                (
                    "undoable",
                    models.JSONField(blank=True, default=list, help_text="The `seq`s of each step"),
                ),
                (
                    "autopilot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("player", "Player"),
                            ("bot", "Bot"),
                            ("standing_order", "Standing order"),
                            ("stand_in", "Stand-in"),
                            ("clock", "Clock"),
                        ],
                        help_text="Who moves, if not the person",
                        max_length=16,
                    ),
                ),
                (
                    "clock_started",
                    models.DateTimeField(blank=True, help_text="Empty while paused", null=True),
                ),
                (
                    "clock_spent",
                    models.DurationField(
                        default=datetime.timedelta(0), help_text="Before `clock_started`"
                    ),
                ),
                ("sleep_zone", models.CharField(default="UTC", max_length=64)),
                ("sleep_from", models.PositiveSmallIntegerField(default=0)),
                ("sleep_hours", models.PositiveSmallIntegerField(default=0)),
                (
                    "reserve_from",
                    models.DateTimeField(
                        blank=True, help_text="The turn's own time ends", null=True
                    ),
                ),
                (
                    "deadline",
                    models.DateTimeField(blank=True, help_text="The reserve ends too", null=True),
                ),
                ("remind_at", models.DateTimeField(blank=True, null=True)),
                ("paused_until", models.DateTimeField(blank=True, null=True)),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True, help_text="When it next needs attention", null=True
                    ),
                ),
                ("sweep_error", models.CharField(blank=True, max_length=200)),
                (
                    "creator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "played_on_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.mapcopy",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField(help_text="From 1")),
                ("round", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "actor",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("bot", "Bot"),
                            ("standing_order", "Standing order"),
                            ("stand_in", "Stand-in"),
                            ("clock", "Clock"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "request",
                    models.JSONField(help_text='As in a record, with its dice; or {"do": "undo"}'),
                ),
                ("events", models.JSONField(help_text="What came of it: games.engine.events")),
                ("changes", models.JSONField(help_text="The new values of what it touched")),
                (
                    "snapshot",
                    models.JSONField(
                        blank=True,
                        help_text="Now and then, all the changes since the start",
                        null=True,
                    ),
                ),
                (
                    "undoes",
                    models.PositiveIntegerField(
                        blank=True, help_text="An earlier `seq`", null=True
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="actions",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("declined", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to="games.game",
                    ),
                ),
                (
                    "invitee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "inviter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Island",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(help_text="Its id on the map", max_length=80)),
                (
                    "holder",
                    models.PositiveSmallIntegerField(blank=True, help_text="A seat", null=True),
                ),
                (
                    "conquered",
                    models.BooleanField(default=False, help_text="In the turn under way"),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="islands",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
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
                            ("refused", "The address was refused for good"),
                            ("failed", "Turned down by the mail server for days"),
                        ],
                        max_length=16,
                    ),
                ),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("turn", "It is my turn"),
                            ("reminder", "My time is running out"),
                            ("missed", "I missed a turn"),
                            ("offer", "A trade is offered"),
                            ("invitation", "I am invited to a game"),
                            ("start", "A game starts"),
                            ("knocked_out", "I am knocked out"),
                            ("end", "A game ends"),
                        ],
                        max_length=16,
                    ),
                ),
                ("seq", models.PositiveIntegerField(help_text="The game's `turn_seq` at the time")),
                (
                    "occasion",
                    models.PositiveBigIntegerField(
                        default=0,
                        help_text="Tells apart notices of one topic in one turn, such as by an offer's id",
                    ),
                ),
                (
                    "digest",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="notices",
                        to="games.digest",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="notices",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(help_text="Who offers")),
                (
                    "to_seat",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Empty: to all", null=True
                    ),
                ),
                ("give", models.JSONField(help_text="What `seat` gives, resource to count")),
                ("get", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("countered", "Countered"),
                            ("withdrawn", "Withdrawn"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("declined_by", models.JSONField(blank=True, default=list, help_text="Seats")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "counters",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.offer",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="offers",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Piece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("castle", "Castle"),
                            ("village", "Village"),
                            ("city", "City"),
                            ("defense", "Defense"),
                            ("boat", "Boat"),
                            ("army", "Army"),
                        ],
                        max_length=8,
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(default=0)),
                ("count", models.PositiveIntegerField(default=1)),
                (
                    "island",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pieces",
                        to="games.island",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, help_text="Its level", max_length=16)),
                (
                    "seat",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Drawn at the start", null=True
                    ),
                ),
                ("wood", models.PositiveIntegerField(default=0)),
                ("brick", models.PositiveIntegerField(default=0)),
                ("wheat", models.PositiveIntegerField(default=0)),
                ("wool", models.PositiveIntegerField(default=0)),
                ("ore", models.PositiveIntegerField(default=0)),
                (
                    "out_order",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="0 for the first seat to go out; empty while in",
                        null=True,
                    ),
                ),
                (
                    "stood_in",
                    models.BooleanField(
                        default=False, help_text="A stand-in has taken the seat over"
                    ),
                ),
                (
                    "leaving",
                    models.BooleanField(
                        default=False, help_text="To be resigned once setup is over"
                    ),
                ),
                (
                    "left_order",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Like `out_order`, but a takeover counts as leaving",
                        null=True,
                    ),
                ),
                (
                    "place",
                    models.PositiveSmallIntegerField(blank=True, help_text="1 is best", null=True),
                ),
                ("reserve", models.DurationField(default=datetime.timedelta(0))),
                ("misses_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("missed_turns", models.PositiveIntegerField(default=0)),
                (
                    "turns_played",
                    models.PositiveIntegerField(default=0, help_text="Ended by the person"),
                ),
                (
                    "time_played",
                    models.DurationField(
                        default=datetime.timedelta(0), help_text="On the clock, in those"
                    ),
                ),
                ("moves_this_turn", models.PositiveIntegerField(default=0)),
                (
                    "last_move_seq",
                    models.PositiveIntegerField(default=0, help_text="By hand, on their own turn"),
                ),
                (
                    "story_seq",
                    models.PositiveIntegerField(
                        default=0, help_text="The same, as their turn began"
                    ),
                ),
                ("order_roll", models.BooleanField(default=False)),
                ("order_wild", models.CharField(blank=True, max_length=8)),
                (
                    "order_end",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("idle", "When I can afford nothing and have no attack"),
                            ("saving", "Until I hold these cards"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "order_goal",
                    models.JSONField(
                        blank=True, default=dict, help_text="The cards being saved for"
                    ),
                ),
                ("order_streak", models.PositiveSmallIntegerField(default=0)),
                (
                    "orders_stopped",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("threat", "An enemy army can reach one of your islands."),
                            ("streak", "They have played five turns in a row."),
                        ],
                        max_length=8,
                    ),
                ),
                ("wants_pause", models.BooleanField(default=False)),
                ("wants_call_off", models.BooleanField(default=False)),
                ("muted", models.BooleanField(default=False)),
                ("unread_messages", models.PositiveIntegerField(default=0)),
                ("notes", models.TextField(blank=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.CharField(blank=True, help_text="Empty if removed", max_length=1000),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to="games.game",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(max_length=1000)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.message",
                    ),
                ),
                (
                    "reported",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[("won", "Won"), ("lost", "Lost"), ("unfinished", "No winner")],
                        max_length=16,
                    ),
                ),
                (
                    "rating",
                    models.FloatField(
                        blank=True, help_text="After the game, if it was rated", null=True
                    ),
                ),
                ("rating_change", models.FloatField(blank=True, null=True)),
                ("ended_at", models.DateTimeField()),
                ("is_public", models.BooleanField()),
                (
                    "ending",
                    models.CharField(
                        choices=[
                            ("elimination", "Elimination"),
                            ("conquest", "Conquest"),
                            ("round_limit", "Round limit"),
                            ("abandoned", "Abandoned"),
                            ("called_off", "Called off"),
                            ("cancelled", "Cancelled"),
                            ("unfilled", "Never filled"),
                        ],
                        max_length=16,
                    ),
                ),
                ("map_key", models.CharField(blank=True, max_length=80)),
                ("seats", models.PositiveSmallIntegerField()),
                ("has_bot", models.BooleanField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rivalry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_public", models.BooleanField()),
                ("games", models.PositiveIntegerField(default=0)),
                ("ahead", models.PositiveIntegerField(default=0)),
                ("behind", models.PositiveIntegerField(default=0)),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "rivalries",
            },
        ),
        migrations.CreateModel(
            name="StaffAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("extend_deadline", "Extended the deadline"),
                            ("rebuild_game", "Rebuilt the game from its log"),
                            ("abandon_game", "Abandoned the game"),
                            ("remove_title", "Removed the title"),
                            ("remove_message", "Removed a chat message"),
                            ("remove_name", "Removed the name"),
                            ("suspend", "Suspended the account"),
                            ("reinstate", "Reinstated the account"),
                            ("close_report", "Closed a report"),
                            ("drop_mail", "Dropped a stuck mail"),
                            ("sign_up_link", "Made a sign-up link"),
                        ],
                        max_length=24,
                    ),
                ),
                (
                    "detail",
                    models.TextField(blank=True, help_text="What was removed, or by how much"),
                ),
                ("reason", models.CharField(blank=True, max_length=1000)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedMap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "copy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.mapcopy",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="maps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedRecord",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.game.new_link_key,
                        editable=False,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("players", models.JSONField(help_text="Names by seat")),
                ("map", models.JSONField()),
                ("house_rules", models.JSONField()),
                ("rules_version", models.PositiveSmallIntegerField()),
                (
                    "dice_checked",
                    models.BooleanField(help_text="It had a secret, which gave every die"),
                ),
                ("outline", models.JSONField(help_text="games.history.logs.Outline")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecordPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="From 0")),
                ("snapshot", models.JSONField(help_text="All the changes before it")),
                ("actions", models.JSONField(help_text="As in a record")),
                (
                    "record",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="games.uploadedrecord",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts", models.DateTimeField()),
                ("ends", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vacations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blocker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("blocker", "blocked"), name="blocked_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="digest",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="digest_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="digest",
            constraint=models.UniqueConstraint(fields=("user", "morning"), name="digest_once"),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(fields=("game", "seq"), name="one_action_a_seq"),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                condition=models.Q(("undoes__isnull", False)),
                fields=("game", "undoes"),
                name="undone_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("game", "invitee"), name="invited_once"),
        ),
        migrations.AddConstraint(
            model_name="island",
            constraint=models.UniqueConstraint(fields=("game", "key"), name="island_once_a_game"),
        ),
        migrations.AddConstraint(
            model_name="island",
            constraint=models.CheckConstraint(
                condition=models.Q(("holder__lte", 3)), name="island_holder"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="game_due"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="game_deadline",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "open")), fields=["created_at"], name="game_open"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["ended_at", "id", "ending", "map_key", "seats"],
                name="game_ended",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["open", "running", "finished", "abandoned"])),
                name="game_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("seats__range", (2, 4))), name="game_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("seat__lt", models.F("seats"))), name="game_seat_exists"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "running"), _negated=True),
                    ("seat__isnull", False),
                    _connector="OR",
                ),
                name="running_game_awaits_a_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "finished"), ("winner__isnull", False)),
                    models.Q(
                        models.Q(("status", "finished"), _negated=True), ("winner__isnull", True)
                    ),
                    _connector="OR",
                ),
                name="only_finished_game_has_a_winner",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("due_at__isnull", False),
                    ("status__in", ["finished", "abandoned"]),
                    _connector="OR",
                ),
                name="live_game_is_swept",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="notice_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(
                fields=("game", "user", "topic", "seq", "occasion"), name="notice_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="piece",
            constraint=models.UniqueConstraint(
                fields=("island", "kind", "level"), name="one_row_a_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="piece",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["village", "city"])),
                fields=("island",),
                name="one_base",
            ),
        ),
        migrations.AddConstraint(
            model_name="piece",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("count__gte", 1), ("kind", "army"), ("level__lte", 2)),
                    models.Q(("count__gte", 1), ("kind", "boat"), ("level", 0)),
                    models.Q(
                        ("count", 1),
                        ("kind__in", ["castle", "village", "city", "defense"]),
                        ("level", 0),
                    ),
                    _connector="OR",
                ),
                name="piece_level_and_count",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["user", "id"], name="player_by_user"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("place", None)), fields=["user"], name="player_unplaced"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_player_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_seat_a_user"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("seat__lte", 3)), name="player_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("user__isnull", False)),
                    models.Q(("user__isnull", True), models.Q(("bot", ""), _negated=True)),
                    _connector="OR",
                ),
                name="player_is_user_or_bot",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["user", "ended_at", "game", "outcome", "ending", "map_key", "seats"],
                name="result_by_user",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("has_bot", True)),
                fields=["user", "ended_at", "game"],
                name="result_of_bots",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("rating__isnull", False)),
                fields=["user", "ended_at"],
                name="result_rated",
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_result_a_game"),
        ),
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(fields=["user", "-games"], name="rivalry_by_games"),
        ),
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(
                fields=("user", "opponent", "is_public"), name="one_rivalry"
            ),
        ),
        migrations.AddConstraint(
            model_name="uploadedmap",
            constraint=models.UniqueConstraint(fields=("owner", "copy"), name="map_uploaded_once"),
        ),
        migrations.AddConstraint(
            model_name="recordpart",
            constraint=models.UniqueConstraint(fields=("record", "number"), name="one_part"),
        ),
        migrations.AddConstraint(
            model_name="vacation",
            constraint=models.CheckConstraint(
                condition=models.Q(("ends__gt", models.F("starts"))), name="vacation_runs_forwards"
            ),
        ),
    ]
