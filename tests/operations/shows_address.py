"""`soft17`, but each page's `X-Seen-Address` header says whom the room took the visitor for."""

import sys

from casino import cli
from casino.cli.django_setup import set_up_django


def show_address(get_response):
    def middleware(request):
        response = get_response(request)
        response["X-Seen-Address"] = request.META["REMOTE_ADDR"]
        return response

    return middleware


if __name__ == "__main__":
    set_up_django()
    from django.conf import settings

    settings.MIDDLEWARE.append("__main__.show_address")
    sys.exit(cli.main(sys.argv[1:]))
