import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.groups
import games.names


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_cup_and_pace_setters"),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.groups.new_group_id,
                        editable=False,
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=games.models.groups.new_secret, editable=False, max_length=12
                    ),
                ),
                ("name", models.TextField(validators=[games.names.validate_group_name])),
                (
                    "made_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "is_closed",
                    models.BooleanField(default=False, help_text="Nobody can see or join it."),
                ),
                (
                    "race",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.race",
                    ),
                ),
            ],
            options={
                "verbose_name": "group of players",
                "verbose_name_plural": "groups of players",
            },
        ),
        migrations.AddField(
            model_name="challenge",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="challenges",
                to="games.group",
            ),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(blank=True, null=True)),
                ("is_barred", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="games.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("left_at", None)),
                        fields=("group", "player"),
                        name="member_once",
                    )
                ],
            },
        ),
    ]
