from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0013_hosts_choose_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="livestate",
            name="waiting",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
