from typing import Any

from django.db import migrations, models


def fill_keys(apps: Any, editor: Any) -> None:
    """Of two names that differ only in case, the later gets a number."""
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(editor.connection.alias)
    for campaign in campaigns.order_by("pk"):
        if campaigns.filter(key=campaign.name.casefold()).exists():
            campaign.name = f"{campaign.name[:50]} ({campaign.pk})"
        campaign.key = campaign.name.casefold()
        campaign.save()


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField(
            "campaign", "key", models.TextField(default=""), preserve_default=False
        ),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
        migrations.AlterField("campaign", "key", models.TextField(unique=True)),
        migrations.AlterField("campaign", "name", models.CharField(max_length=60)),
    ]
