"""The figures on one page are those on every other."""

import csv
from decimal import Decimal
from itertools import islice

from benchmarks.dealt import deal_rounds
from tables.engine.blackjack.rules import Rules
from tables.engine.text import chips
from tables.models import TableTally
from tests.support.odds import analysis_of


def read_csv(response):
    text = b"".join(response).decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_the_stats_the_leaderboard_and_the_tables_results_add_up_as_the_csv_does(
    see, archive, client
):
    rules = Rules(surrender="late", perfect_pairs=True, twenty_one_plus_three=True)
    ann = archive.player("Ann")
    for record in islice(deal_rounds(rules, analysis_of(rules), [5], slips=0.5), 200):
        archive.store(record, [ann])
    page = see("/me/", ann)
    rows = read_csv(client.get("/history/export.csv"))
    nets = [int(100 * Decimal(row["net"])) for row in rows]
    staked = sum(int(100 * Decimal(row["staked"])) for row in rows)
    wins, losses = sum(net > 0 for net in nets), sum(net < 0 for net in nets)

    for action in ("double", "split", "insure", "surrender"):
        assert any(action in row["decisions"] for row in rows)
    assert f"You have bet {chips(staked)} chips in all" in page.words
    assert f"played 200 Wins {wins} Pushes {nets.count(0)} Losses {losses} " in page.words
    table = TableTally.objects.get()
    assert table.bet == staked
    for totals in (page.context["stats"], see("/leaderboard/").context["own"], table):
        assert (totals.rounds, totals.net) == (len(rows), sum(nets))
        assert totals.accuracy == table.accuracy
