"""What the room keeps. Only the writer changes live state, seats, shoes and rounds."""

from tables.models.chat import ChatMessage
from tables.models.counting import BestCountDown, CountCheck, CountingChoice
from tables.models.door import UsedPass
from tables.models.drills import DrillProgress
from tables.models.history import PlayedName, Round, RoundSeat, Shoe
from tables.models.identity import RoomIdentity
from tables.models.key import KeyFingerprint
from tables.models.ledger import Balance, LedgerEntry
from tables.models.live import LiveState, LogEntry, Seat, SeatApart
from tables.models.members import FormerGuest, Member, Notice
from tables.models.odds import StoredAnalysis
from tables.models.room import RoomSettings
from tables.models.stats import Career, Habit, Milestone, RoundMistake, Standing, TableTally
from tables.models.table import Table
from tables.models.tournament import Entrant, Tournament, TournamentTable

__all__ = [
    "Balance",
    "BestCountDown",
    "Career",
    "ChatMessage",
    "CountCheck",
    "CountingChoice",
    "DrillProgress",
    "Entrant",
    "FormerGuest",
    "Habit",
    "KeyFingerprint",
    "LedgerEntry",
    "LiveState",
    "LogEntry",
    "Member",
    "Milestone",
    "Notice",
    "PlayedName",
    "RoomIdentity",
    "RoomSettings",
    "Round",
    "RoundMistake",
    "RoundSeat",
    "Seat",
    "SeatApart",
    "Shoe",
    "Standing",
    "StoredAnalysis",
    "Table",
    "TableTally",
    "Tournament",
    "TournamentTable",
    "UsedPass",
]
