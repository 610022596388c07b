"""Renames a field. Its column keeps its name, so the database does not change."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0023_named_by_hosts")]

    operations = [
        migrations.AlterField("tournamenttable", "orders", models.TextField(db_column="orders")),
        migrations.RenameField("tournamenttable", "orders", "assignment"),
    ]
