from django.urls import path

from tables.clubs.nights import organiser_views, views

urlpatterns = [
    path("tournaments/new/", organiser_views.new_tournament, name="tournament-new"),
    path("tournaments/<slug:slug>/club/", views.club_of_tournament, name="tournament-club"),
    path(
        "tournaments/<slug:slug>/make-club/", organiser_views.make_club, name="tournament-make-club"
    ),
    path("clubs/<slug:slug>/tournament/", organiser_views.tournament_form, name="club-tournament"),
    path("clubs/<slug:slug>/tables/", organiser_views.open_tables, name="club-tables"),
    path("clubs/<slug:slug>/end-night/", organiser_views.end, name="club-end-night"),
    path("tables/<slug:slug>/night/", views.tonight, name="night"),
    path("tables/<slug:slug>/night/seat/", views.seat, name="night-seat"),
]
