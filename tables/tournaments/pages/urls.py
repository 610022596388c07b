from django.urls import include, path

from tables.tournaments.pages import entry_views, host_views, own_views, views

_of_one = [
    path("", views.page, name="tournament"),
    path("screen/", views.screen, name="tournament-screen"),
    path("table/", views.any_table, name="tournament-any-table"),
    path("qr.svg", views.qr_code, name="tournament-qr"),
    path("standings.json", views.standings_file, name="tournament-standings"),
    path("standings.csv", views.spreadsheet, name="tournament-spreadsheet"),
    path("players/<int:player>/", views.player_rounds, name="tournament-player"),
    path("join/", entry_views.join, name="tournament-join"),
    path("leave/", entry_views.leave, name="tournament-leave"),
    path("again/", entry_views.again, name="tournament-again"),
    path("start/", host_views.start, name="tournament-start"),
    path("pause/", host_views.pause, name="tournament-pause"),
    path("resume/", host_views.resume, name="tournament-resume"),
    path("end/", host_views.end, name="tournament-end"),
    path("rename/", host_views.rename, name="tournament-rename"),
    path("remove/", host_views.remove, name="tournament-remove"),
    path("let-back/", host_views.let_back, name="tournament-let-back"),
    path("take-over/", host_views.take_over, name="tournament-take-over"),
    path("hand-over/", host_views.hand_over, name="tournament-hand-over"),
]

urlpatterns = [
    path("join/", entry_views.by_code, name="join"),
    path("tournaments/", own_views.tournaments, name="tournaments"),
    # "tournaments/new/" may name a club, so tables/clubs/nights/urls.py has it.
    path("tournaments/new/estimate/", entry_views.estimate, name="tournament-estimate"),
    path("tournaments/<slug:slug>/", include(_of_one)),
]
