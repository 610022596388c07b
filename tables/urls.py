from django.urls import path

from tables.views import career, history, leaderboard, lobby, odds, private, rounds, shoes, table

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("me/", career.career, name="career"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("tables/<slug:slug>/copy/", private.copy, name="table-copy"),
    path("tables/<slug:slug>/host/", private.host, name="table-host"),
    path("tables/<slug:slug>/close/", private.close, name="table-close"),
    path("tables/<slug:slug>/", table.table, name="table"),
    path("tables/<slug:slug>/qr.svg", table.qr_code, name="table-qr"),
    path("tables/<slug:slug>/strategy/", odds.strategy, name="table-strategy"),
    path("tables/<slug:slug>/odds/", odds.edges, name="table-odds"),
    path("tables/<slug:slug>/coach/", odds.coach, name="table-coach"),
    path("history/", history.history, name="history"),
    path("history/export.csv", history.export, name="history-export"),
    path("tables/<slug:slug>/shoes/", shoes.shoes, name="shoes"),
    path("tables/<slug:slug>/shoes/<int:number>/", shoes.shoe, name="shoe"),
    path("tables/<slug:slug>/shoes/<int:number>.json", shoes.shoe_file, name="shoe-file"),
    path("tables/<slug:slug>/rounds/<int:number>/", rounds.round_, name="round"),
    path("tables/<slug:slug>/rounds/<int:number>.json", rounds.round_file, name="round-file"),
]
