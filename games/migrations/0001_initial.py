import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.deals
import games.models.games
import games.models.players
import games.models.races
import games.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.games.new_game_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("daily", "Daily"),
                            ("race", "Race"),
                            ("practice", "Practice"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("won", "Won"),
                            ("stuck", "Stuck"),
                            ("gave_up", "Gave up"),
                            ("timed_out", "Timed out"),
                        ],
                        default="playing",
                        max_length=9,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("board", models.CharField(max_length=155)),
                ("trail", models.BinaryField(default=b"")),
                ("score", models.PositiveSmallIntegerField(default=0)),
                ("moves", models.PositiveSmallIntegerField(default=0)),
                ("reshuffles_left", models.PositiveSmallIntegerField(default=3)),
                ("started_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("elapsed_ms", models.PositiveBigIntegerField(default=0)),
                ("paused", models.BooleanField(default=False)),
                ("paused_ms", models.PositiveBigIntegerField(default=0)),
                ("hint", models.JSONField(blank=True, null=True)),
                ("assisted", models.BooleanField(default=False)),
                ("was_paused", models.BooleanField(default=False)),
                ("repeat", models.BooleanField(default=False)),
                ("held", models.BooleanField(default=False)),
                ("discarded", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Process",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "That name is taken."},
                        max_length=150,
                        unique=True,
                        validators=[games.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                ("name_key", models.TextField(editable=False, unique=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", games.models.players.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seed",
                    models.CharField(
                        default=games.models.deals.secret_seed, editable=False, max_length=64
                    ),
                ),
                ("opens_at", models.DateTimeField(blank=True, null=True)),
                ("day", models.DateField(blank=True, null=True, unique=True)),
                ("line", models.TextField(blank=True, editable=False)),
                (
                    "difficulty",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(1, "Gentle"), (2, "Medium"), (3, "Tricky"), (4, "Hard")],
                        null=True,
                    ),
                ),
                ("in_stock", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("in_stock", True)), fields=["difficulty"], name="stock"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="KeptPlan",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="kept_plan",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("board", models.CharField(max_length=155)),
                ("reshuffles_left", models.PositiveSmallIntegerField()),
                ("steps", models.TextField(blank=True)),
                ("score", models.PositiveSmallIntegerField()),
                ("proved_lost", models.BooleanField()),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="deal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.deal"
            ),
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("move", "Move"),
                            ("undo", "Undo"),
                            ("reshuffle", "Reshuffle"),
                            ("pause", "Pause"),
                            ("resume", "Resume"),
                            ("hint", "Hint"),
                            ("give_up", "Give Up"),
                            ("time_out", "Time Out"),
                        ],
                        max_length=9,
                    ),
                ),
                ("card", models.CharField(blank=True, max_length=2)),
                ("to", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("at_ms", models.PositiveBigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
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
                ("name", models.CharField(max_length=40)),
                (
                    "is_private",
                    models.BooleanField(
                        default=False, help_text="Hides the profile and live games."
                    ),
                ),
                (
                    "is_banned",
                    models.BooleanField(default=False, help_text="Removed from all leaderboards."),
                ),
                ("is_bot", models.BooleanField(default=False)),
                ("seen_on", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="games.player",
            ),
        ),
        migrations.CreateModel(
            name="Best",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player",
                        "topic",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("topic", models.CharField(max_length=16)),
                ("board", models.IntegerField()),
                ("key", models.BigIntegerField()),
                ("ended_us", models.BigIntegerField()),
                ("entered_us", models.BigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bests",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bests",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "code",
                    models.CharField(
                        default=games.models.races.new_code,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("private", "Private"),
                            ("quick", "Quick"),
                            ("rematch", "Rematch"),
                        ],
                        default="private",
                        max_length=7,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("lobby", "Lobby"),
                            ("countdown", "Countdown"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                        ],
                        default="lobby",
                        max_length=9,
                    ),
                ),
                ("minutes", models.PositiveSmallIntegerField(default=5)),
                (
                    "is_public",
                    models.BooleanField(
                        default=False, help_text="Listed for anyone to join or watch."
                    ),
                ),
                ("is_pairing", models.BooleanField(default=False)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("countdown_at", models.DateTimeField(blank=True, null=True)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="races",
                        to="games.deal",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch_of",
                        to="games.race",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="race",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.race",
            ),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("is_host", models.BooleanField(default=False)),
                (
                    "strength",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("novice", "Novice"),
                            ("regular", "Regular"),
                            ("expert", "Expert"),
                        ],
                        max_length=7,
                    ),
                ),
                (
                    "link",
                    models.CharField(
                        choices=[("none", "None"), ("up", "Up"), ("lost", "Lost")],
                        default="none",
                        max_length=4,
                    ),
                ),
                ("link_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("reached_ms", models.PositiveIntegerField(blank=True, null=True)),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entrant",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="games.player",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="games.race",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("ended_at", models.DateTimeField()),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_change",
                        to="games.entrant",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.player",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_changes",
                        to="games.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewPart",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("leased_until", models.DateTimeField()),
                ("result", models.JSONField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review_parts",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                (
                    "session_key",
                    models.CharField(
                        max_length=40, primary_key=True, serialize=False, verbose_name="session key"
                    ),
                ),
                ("session_data", models.TextField(verbose_name="session data")),
                ("expire_date", models.DateTimeField(db_index=True, verbose_name="expire date")),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="sessions",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "session",
                "verbose_name_plural": "sessions",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Socket",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("feed", models.CharField(max_length=20)),
                ("key", models.CharField(db_index=True, max_length=40)),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="sockets",
                        to="games.player",
                    ),
                ),
                (
                    "process",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sockets",
                        to="games.process",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("points", models.IntegerField()),
                ("races", models.PositiveIntegerField(default=0)),
            ],
            options={
                "indexes": [models.Index(fields=["-points", "player"], name="ratings_in_order")],
            },
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_banned", True)), fields=["id"], name="banned_players"
            ),
        ),
        migrations.AddIndex(
            model_name="best",
            index=models.Index(fields=["board", "key", "ended_us", "player"], name="ranking"),
        ),
        migrations.AddIndex(
            model_name="best",
            index=models.Index(fields=["board", "entered_us"], name="latest_entry"),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="live_races"
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_pairing", True)),
                fields=("is_pairing",),
                name="one_pairing_lobby",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status", "lobby"),
                    models.Q(("deal__isnull", False), ("starts_at__isnull", False)),
                    _connector="OR",
                ),
                name="dealt_when_started",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("minutes__range", (1, 15))), name="clock_within_rules"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "ended_at"], name="games_of_player"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=[
                    "player",
                    "ended_at",
                    "id",
                    "mode",
                    "status",
                    "score",
                    "moves",
                    "elapsed_ms",
                    "reshuffles_left",
                    "assisted",
                    "repeat",
                    "held",
                    "discarded",
                ],
                name="results_of_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=[
                    "player",
                    "elapsed_ms",
                    "ended_at",
                    "mode",
                    "moves",
                    "reshuffles_left",
                    "assisted",
                    "repeat",
                    "held",
                ],
                name="times_of_player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("mode", "daily")), fields=["player"], name="dailies_of_player"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["started_at"], name="games_by_age"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("held", True)), fields=["started_at"], name="held_games"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("mode", "daily"), ("repeat", False)),
                fields=("player", "deal"),
                name="one_daily_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at__isnull", True), ("status", "playing")),
                    models.Q(
                        models.Q(("status", "playing"), _negated=True), ("ended_at__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="ended_when_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("reshuffles_left__lte", 3), ("score__lte", 48)),
                name="counters_within_rules",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("race", "seat"), name="one_entrant_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.CheckConstraint(
                condition=models.Q(("seat__lt", 8)), name="seat_within_room"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_host", True)), fields=("race",), name="one_host"
            ),
        ),
        migrations.AddIndex(
            model_name="ratingchange",
            index=models.Index(fields=["player", "ended_at"], name="rating_changes_of_player"),
        ),
        migrations.AddConstraint(
            model_name="ratingchange",
            constraint=models.UniqueConstraint(fields=("race", "player"), name="rated_once_a_race"),
        ),
    ]
