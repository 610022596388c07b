"""A tournament's board as browsers get it: in parts, so that only those that change are sent."""

from typing import Any

from msgspec import to_builtins

from tables.accounts.models import Player
from tables.clubs.models import Night
from tables.engine.blackjack.rules import Rules
from tables.engine.chips import CHIP
from tables.engine.default_names import WAITING_ROOM
from tables.engine.tournament.scoreboard import Scoreboard
from tables.engine.tournament.state import FEWEST_ENTRANTS, Format, Status
from tables.tournaments import codes, presence
from tables.tournaments.models import NEEDS_A_HOST, Tournament

Parts = dict[str, Any]


def parts_of(tournament: Tournament, board: Scoreboard, now: int) -> Parts:
    """Entrants are rows, and not objects, since there may be 200 of them for 200 phones."""
    numbers = {table.slug: table.number for table in board.tables}
    plan, in_club = tournament.format, Night.objects.filter(tournament=tournament).exists()
    rules = tournament.rules
    return {
        "about": {
            "slug": board.slug,
            "name": tournament.title,
            "state": board.state,
            "stage": board.stage,
            "ending": board.ending,
            "host": board.host,
            "host_name": tournament.host.name,
            "host_gone": board.state in NEEDS_A_HOST
            and presence.host_is_gone(tournament.host_here_until, now),
            "code": tournament.code and codes.spaced(tournament.code),
            "chips": tournament.chips * CHIP,
            "rounds": tournament.rounds,
            "final_rounds": tournament.final_rounds,
            "final_seats": board.final_seats,
            "fewest_for_a_final": plan.fewest_for_a_final,
            "min_doubles_every": plan.min_doubles_every
            if _minimum_rises(plan, rules, board)
            else 0,
            "knock_outs": plan.knock_outs,
            "rebuys": plan.rebuys,
            "fans": rules.bet_behind,
            "waiting_room": None
            if board.state is not Status.WAITING
            else _waiting_room(tournament),
            "best_fans": to_builtins(board.best_fans),
            "has_final": board.has_final,
            "line": board.line,
            "ends_at": board.ends_at,
            "time_up": board.time_up,
            "fewest": FEWEST_ENTRANTS,
            "joinable": board.can_join,
            "barred": list(Player.objects.filter(pk__in=board.barred).values_list("pk", "name")),
            "removed": board.removed,
            "tie": board.tie and {"chips": board.tie.chips, "losers": board.tie.losers},
            "in_club": in_club,
            "cannot_remove": board.played if in_club else [],  # their places give the club's points
            "next": board.next,
            "next_state": tournament.next and tournament.next.status,
        },
        "forecasts": to_builtins(board.forecasts),
        "people": sorted([each.player, each.name, each.bot] for each in board.standings),
        "tables": [
            {
                "slug": table.slug,
                "number": table.number,
                "played": table.played,
                "rounds": table.rounds,
                "done": table.over,
                "final": table.slug == board.final_table,
                "minimum": table.minimum,
                "next_minimum": table.next_minimum,
                "knock_out": table.knock_out,
            }
            for table in board.tables
        ],
        "standings": [
            [
                *(each.player, each.place, each.chips, each.rounds, numbers.get(each.table or "")),
                *(each.status, each.finalist, each.to_final, each.to_leader, each.won_tie),
                *(each.forced_out, each.rebuys, each.rebuy_at),
            ]
            for each in board.standings
        ],
    }


def _minimum_rises(plan: Format, rules: Rules, board: Scoreboard) -> bool:
    """Before the start the final counts too, since enough people may yet join for one."""
    may_have_final = board.has_final or board.stage is Status.WAITING
    stages = plan.stages(entrants=plan.fewest_for_a_final if may_have_final else FEWEST_ENTRANTS)
    return any(len(set(stage.minimums(rules))) > 1 for stage in stages)


def _waiting_room(tournament: Tournament) -> str | None:
    """The slug of the table that holds its chat, if it has chat."""
    room = tournament.tables.filter(number=WAITING_ROOM)
    return room.values_list("table__slug", flat=True).first()
