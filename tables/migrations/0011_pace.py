from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0010_more_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="historicaltable",
            name="pace",
            field=models.CharField(
                choices=[("normal", "Normal"), ("fast", "Fast"), ("instant", "Instant")],
                default="normal",
                help_text="Of the dealer and bots. Instant is for someone alone: in company it is fast.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="pace",
            field=models.CharField(
                choices=[("normal", "Normal"), ("fast", "Fast"), ("instant", "Instant")],
                default="normal",
                help_text="Of the dealer and bots. Instant is for someone alone: in company it is fast.",
                max_length=8,
            ),
        ),
    ]
