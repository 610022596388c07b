from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_erasures"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="emblem_colour",
            field=models.CharField(db_default="", default="", editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="emblem_shape",
            field=models.CharField(db_default="", default="", editable=False, max_length=16),
        ),
    ]
