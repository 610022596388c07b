from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0029_tournament_started_from"),
    ]

    operations = [
        migrations.AddField(
            model_name="roomsettings",
            name="kept_week",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="roomsettings",
            name="kept_week_began_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="roomsettings",
            name="time_zone",
            field=models.CharField(
                db_default="UTC",
                default="UTC",
                help_text="For times in the admin and in downloads, and the start of the leaderboard’s week.",
                max_length=64,
            ),
        ),
    ]
