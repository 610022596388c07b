from django.db import migrations

# django-axes made these. They hold only lock-outs, with the usernames and addresses that were used.
TABLES = ["accessattemptexpiration", "accessattempt", "accessfailurelog", "accesslog"]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_sign_in_links")]

    operations = [
        migrations.RunSQL(f"DROP TABLE IF EXISTS axes_{table}", migrations.RunSQL.noop)
        for table in TABLES
    ]
