from django.urls import include, path

from tables.fairness import views as fairness
from tables.history import round_views
from tables.history import views as history
from tables.lobby import private_views, start_views
from tables.lobby import views as lobby
from tables.odds import coach_views
from tables.odds import views as odds
from tables.play import host_views, settings_views
from tables.play import views as play
from tables.play.visitor import visitor
from tables.players import views as players
from tables.practice import views as practice
from tables.practice.counting import index_views, plan_views, review_views
from tables.practice.counting import table_views as counting
from tables.practice.drills import count_down
from tables.practice.drills import views as drills
from tables.practice.planner import views as planner
from tables.stats import leaderboard_views, player_views

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("play/", start_views.play_now, name="play-now"),
    path("play/friends/", start_views.play_with_friends, name="play-with-friends"),
    path("practice/", practice.practise, name="practise"),
    path("drills/", drills.drills, name="drills"),
    path("drills/cards/", drills.cards, name="drill-cards"),
    path("drills/count-down/", count_down.count_down, name="count-down"),
    path("drills/count-down/result/", count_down.result, name="count-down-result"),
    path("indices/", index_views.indices, name="indices"),
    path("planner/", planner.planner, name="planner"),
    path("planner/figures/", planner.figures, name="planner-figures"),
    path("planner/practise/", planner.practise, name="planner-practise"),
    path("account/data.json", players.download, name="download"),
    path("account/erase/", players.erase, name="erase"),
    path("me/", player_views.player_stats, name="stats"),
    path("leaderboard/", leaderboard_views.leaderboard, name="leaderboard"),
    path("tables/<slug:slug>/copy/", private_views.copy, name="table-copy"),
    path("tables/<slug:slug>/host/", host_views.host, name="table-host"),
    path("tables/<slug:slug>/settings/", settings_views.settings, name="table-settings"),
    path("tables/<slug:slug>/members/", host_views.members, name="table-members"),
    path("tables/<slug:slug>/lock/", host_views.lock, name="table-lock"),
    path("tables/<slug:slug>/hand-over/", host_views.hand_over, name="table-hand-over"),
    path("tables/<slug:slug>/visitor/", visitor, name="table-visitor"),
    path("tables/<slug:slug>/close/", host_views.close, name="table-close"),
    path("tables/<slug:slug>/", play.table, name="table"),
    path("tables/<slug:slug>/screen/", play.screen, name="table-screen"),
    path("tables/<slug:slug>/qr.svg", play.qr_code, name="table-qr"),
    path("tables/<slug:slug>/strategy/", odds.strategy, name="table-strategy"),
    path("tables/<slug:slug>/odds/", odds.edges, name="table-odds"),
    path("tables/<slug:slug>/odds/preview/", odds.preview, name="table-odds-preview"),
    path("tables/<slug:slug>/coach/", coach_views.coach, name="table-coach"),
    path("tables/<slug:slug>/count/", counting.count, name="table-count"),
    path("tables/<slug:slug>/count/system/", counting.choose_system, name="table-count-system"),
    path("tables/<slug:slug>/count/check/", counting.check, name="table-count-check"),
    path("tables/<slug:slug>/count/plan/", plan_views.choose_plan, name="table-count-plan"),
    path("tables/<slug:slug>/count/review/", review_views.review, name="table-count-review"),
    path("history/", history.history, name="history"),
    path("history/export.csv", history.export, name="history-export"),
    path("tables/<slug:slug>/shoes/", fairness.shoes, name="shoes"),
    path("tables/<slug:slug>/shoes/<int:number>/", fairness.shoe, name="shoe"),
    path("tables/<slug:slug>/shoes/<int:number>.json", fairness.shoe_file, name="shoe-file"),
    path("tables/<slug:slug>/rounds/<int:number>/", round_views.round_, name="round"),
    path("tables/<slug:slug>/rounds/<int:number>.json", round_views.round_file, name="round-file"),
    path("", include("tables.clubs.pages.urls")),
    path("", include("tables.clubs.nights.urls")),
    path("", include("tables.tournaments.pages.urls")),
]
