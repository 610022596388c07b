"""A real room's pages, without a browser."""

import re

import httpx

from tests.support.remote.tables import table_field


def hidden_fields(page):
    """What a browser would send with a page's form: its CSRF token, its id and so on."""
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def csrf_token(cookies):
    return next((cookies[name] for name in cookies if name.endswith("_csrftoken")), None)


def form_cookies(url):
    """What a stranger is given with their first form, which may be the door's."""
    address = f"{url}/account/sign-in/"
    page = httpx.get(address, follow_redirects=True, timeout=30, verify=False, trust_env=False)
    return dict(page.cookies)


class Pages:
    """Fetches pages and posts forms as `account` (from `Room.make_player`), or as a stranger."""

    def __init__(self, url, account=None):
        self.url = url
        self.cookies = dict(account["cookies"]) if account else {}
        for name in list(self.cookies):  # to spare it a visit for its first token
            self.cookies.setdefault(name.replace("_sessionid", "_csrftoken"), "t" * 32)

    def get(self, path, **query):
        return self._ask("GET", path, params=query or None)

    def post(self, path, **fields):
        if not csrf_token(self.cookies):
            self.cookies |= form_cookies(self.url)
        token = csrf_token(self.cookies)
        return self._ask("POST", path, data={"csrfmiddlewaretoken": token, **fields})

    def _ask(self, method, path, **options):
        # The room is plain HTTP, and loading certificates would cost more than the request.
        with httpx.Client(
            cookies=self.cookies, timeout=30, verify=False, trust_env=False
        ) as client:
            response = client.request(method, self.url + path, **options)
        self.cookies |= dict(response.cookies)
        return response


def admin_account(room):
    return room.make_player("Boss", is_guest=False, is_staff=True, is_superuser=True)


def table_id(room, slug):
    return room.call(table_field, slug, "pk")
