import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("web", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                (
                    "hall",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="channel",
                        serialize=False,
                        to="web.hall",
                    ),
                ),
                ("webhook", models.TextField()),
                ("language", models.CharField(max_length=10)),
                ("is_gone", models.BooleanField(default=False)),
                ("rests_until", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "hall",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="schedule",
                        serialize=False,
                        to="web.hall",
                    ),
                ),
                ("timetable", models.JSONField()),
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
                ("seat", models.TextField()),
                ("kind", models.CharField(max_length=20)),
                ("subject", models.TextField(default="")),
                ("body", models.TextField()),
                ("mentions", models.JSONField(default=list)),
                ("made", models.DateTimeField(db_index=True)),
                ("next_try", models.DateTimeField(db_index=True, null=True)),
                ("failures", models.IntegerField(default=0)),
                ("problem", models.JSONField(null=True)),
                (
                    "hall",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="web.hall"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.TextField()),
                ("discord_id", models.CharField(max_length=20)),
                (
                    "hall",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="web.hall"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("hall", "seat"), name="one_mention_a_seat")
                ],
            },
        ),
    ]
