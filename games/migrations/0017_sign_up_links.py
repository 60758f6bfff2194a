import django.core.validators
from django.db import migrations, models

import games.models.sign_up_links


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_tokens_and_bot_accounts"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignUpLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.sign_up_links.new_link_code,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        help_text="Whom it is for. Only staff see this.", max_length=80
                    ),
                ),
                (
                    "uses",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="How many accounts can be made with it.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                ("used", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "last_day",
                    models.DateField(
                        blank=True,
                        default=games.models.sign_up_links.in_two_weeks,
                        help_text="It works until that day ends, in UTC. With no day, it never expires.",
                        null=True,
                    ),
                ),
                (
                    "is_revoked",
                    models.BooleanField(
                        default=False,
                        help_text="Stops it for good. Accounts made with it stay.",
                        verbose_name="revoked",
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation",
            },
        ),
    ]
