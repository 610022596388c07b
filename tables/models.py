"""Django looks for the app's models here. Each is defined in the feature that owns it."""

from tables.access.models import UsedPass
from tables.chips.models import Balance, LedgerEntry
from tables.clubs.models import (
    Club,
    ClubMember,
    Night,
    NightResult,
    NightTable,
    Season,
    SeasonStanding,
)
from tables.history.models import PlayedName, Round, RoundSeat, Shoe
from tables.live.models.chat import ChatMessage
from tables.live.models.members import FormerGuest, Member, Notice
from tables.live.models.state import LiveState, LogEntry, Seat, SeatApart
from tables.live.models.table import Table
from tables.odds.models import CoachedDecision, StoredAnalysis
from tables.practice.counting.models import BestCountDown, CountCheck, CountingChoice
from tables.practice.drills.models import DrillProgress
from tables.room.models.identity import RoomIdentity
from tables.room.models.key import KeyFingerprint
from tables.room.models.settings import RoomSettings
from tables.stats.models import Career, Habit, Milestone, RoundMistake, Standing, TableTally
from tables.tournaments.models import Entrant, Tournament, TournamentTable
