from django.urls import path

from tables.views import career, leaderboard, lobby, odds, private, table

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
]
