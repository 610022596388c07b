"""Django's test client starts behind the place where static files are served."""

from casino.pages.static_files import static_files


def serve_static_files(get_response):
    return lambda request: static_files().answer(request) or get_response(request)
