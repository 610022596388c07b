from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0039_places_so_far")]

    operations = [
        migrations.AddField(
            "countingchoice", "ramp", models.TextField(blank=True, db_default="", default="")
        ),
    ]
