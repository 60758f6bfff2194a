import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_groups"),
    ]

    operations = [
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_on", models.DateField(blank=True, null=True)),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="token",
                        to="games.session",
                    ),
                ),
            ],
        ),
        migrations.RemoveIndex(
            model_name="player",
            name="banned_players",
        ),
        # On SQLite, Django would copy the table, which frees the ids of deleted players.
        migrations.RunSQL(
            "ALTER TABLE games_player ADD COLUMN is_bot_account bool DEFAULT FALSE NOT NULL",
            "ALTER TABLE games_player DROP COLUMN is_bot_account",
            state_operations=[
                migrations.AddField(
                    model_name="player",
                    name="is_bot_account",
                    field=models.BooleanField(
                        db_default=False, default=False, verbose_name="bot account"
                    ),
                )
            ],
        ),
        migrations.AlterField(
            model_name="entrant",
            name="unrated",
            field=models.CharField(
                blank=True,
                choices=[
                    ("guest", "Guest"),
                    ("banned", "Banned"),
                    ("bot", "Bot"),
                    ("no_rival", "No Rival"),
                    ("no_moves", "No Moves"),
                    ("met_enough", "Met Enough"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="is_bot",
            field=models.BooleanField(default=False, verbose_name="site’s bot"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("is_banned", True), ("is_bot_account", True), _connector="OR"),
                fields=["id"],
                name="players_off_boards",
            ),
        ),
    ]
