"""`soft17 manage`: manage.py, for a room that was installed without a checkout."""

import argparse

from django.apps import apps
from django.core.management import execute_from_command_line
from django.db.models.signals import pre_migrate

from casino.cli.django_setup import set_up_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=argparse.REMAINDER, help="the command and its arguments")


def run(arguments: argparse.Namespace) -> int:
    set_up_django()
    pre_migrate.connect(_back_up_first, sender=apps.get_app_config("tables"))
    execute_from_command_line(["soft17 manage", *arguments.words])
    return 0


def _back_up_first(plan: list[object], **_: object) -> None:
    from casino.cli.first_run import prepare_to_upgrade

    if plan:
        prepare_to_upgrade()
