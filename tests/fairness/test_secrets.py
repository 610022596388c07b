"""Nothing gives away a live shoe's seed, its burn card, its undealt cards or the hole card."""

import base64
import json
import re

from django.contrib.admin import site as admin_site
from msgspec.structs import replace

from tables.models import Shoe
from tests.support.pages import admin_account
from tests.support.random_play import LiveTable, fetch
from tests.support.remote.states import change_state, read_state

TABLE_PAGES = ["", "shoes/", "shoes/{shoe}/", "shoes/{shoe}.json", "strategy/", "odds/", "coach/"]
ROUND_PAGES = ["rounds/{round}/", "rounds/{round}.json"]
ROOM_PAGES = ["/", "/history/", "/history/export.csv", "/me/", "/leaderboard/"]


def read_secrets(slug):
    """The server seed, and the cards that nobody may see: burn card, hole card and undealt."""
    state = read_state(slug)
    order = state.shoe.order
    return state.shoe.server_seed.hex(), [order.cards[0], state.round.dealer[1], *order.remaining]


def swap_secrets(slug):
    """Reverse the seed, and the order of the hidden cards. Doing it again puts them back."""

    def swap(state):
        order = state.shoe.order
        cards = list(order.cards)
        hole = cards.index(state.round.dealer[1])
        hidden = [0, hole, *range(order.position, len(cards))]
        for place, opposite in zip(hidden, reversed(hidden), strict=True):
            cards[place] = order.cards[opposite]
        seed = state.shoe.server_seed[::-1]
        row = Shoe.objects.filter(table__slug=slug, number=state.shoe.number)
        row.update(server_seed=seed.hex(), cards=" ".join(cards))
        shoe = replace(state.shoe, server_seed=seed, order=replace(order, cards=tuple(cards)))
        round_ = replace(state.round, dealer=(state.round.dealer[0], cards[hole]))
        return replace(state, shoe=shoe, round=round_)

    change_state(slug, swap)


def admin_pages():
    """Every list in the admin, and the pages of each one's newest row."""
    pages = ["/admin/"]
    for model in admin_site._registry:
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        pages.append(base)
        if newest := model._default_manager.order_by("-pk").first():
            pages += [f"{base}{newest.pk}/change/", f"{base}{newest.pk}/history/"]
    return pages


def live_round(room):
    """A table in its second round. It has one deck, so that no two cards share a name."""
    table = LiveTable(room, (1, 2), decks=1, penetration=0.85)
    table.play_round()
    table.start_a_round()
    return table


def spellings(seed):
    raw = bytes.fromhex(seed)
    return [seed, base64.b64encode(raw).decode(), repr(raw)[2:-1]]


def test_no_frame_or_log_holds_a_secret_until_the_shoe_is_retired(room):
    logged = len(room.server.output)
    table = live_round(room)
    seed, hidden = room.call(read_secrets, table.slug)
    table.lead.ask("act", decision=0, action="hit")
    sockets = [*table.players, room.connect(table.slug)]

    told = json.dumps([socket.messages for socket in sockets]) + room.server.output[logged:]
    assert not any(spelling in told for spelling in spellings(seed))
    named = set(re.findall(r"\b(?:10|[2-9JQKA])[CDHS]\b", told))
    assert named
    assert named.isdisjoint(hidden)

    table.empty()
    assert table.lead.events("shoe_retired")[-1]["server_seed"] == seed


def test_no_page_export_or_admin_page_depends_on_a_secret(room):
    admin = admin_account(room)
    table = live_round(room)
    view, seed = table.lead.view, room.call(read_secrets, table.slug)[0]
    paths = [table.url + path.format(shoe=view["shoe"]["number"]) for path in TABLE_PAGES]
    for number in (view["round"] - 1, view["round"]):
        paths += [table.url + path.format(round=number) for path in ROUND_PAGES]
    accounts = {"player": table.lead.account, "admin": admin}
    visits = [(path, "player") for path in paths + ROOM_PAGES]
    visits += [(path, "admin") for path in room.call(admin_pages)]

    def read(path, who):
        page = fetch(room, path, accounts[who])
        assert page.status_code != 500, path
        assert not any(spelling in page.text for spelling in spellings(seed)), path
        text = re.sub(r'(name="opened" value="[^\d"]*)[\dT:.-]+Z', r"\1", page.text)  # the time
        return re.sub(r'((?:csrfmiddlewaretoken|form_id)" value=)"[\w-]+"', r"\1", text)

    # A page may change by itself, as when it shows the time. One that leaks changes on every try.
    for _ in range(4):
        before = {visit: read(*visit) for visit in visits}
        room.call(swap_secrets, table.slug)
        visits = [visit for visit in visits if read(*visit) != before[visit]]
        room.call(swap_secrets, table.slug)
    assert visits == []
