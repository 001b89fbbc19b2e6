from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="chair",
            name="temperament",
            field=models.CharField(blank=True, max_length=20),
        ),
    ]
