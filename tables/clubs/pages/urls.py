from django.urls import include, path

from tables.clubs.pages import member_views, organiser_views, views

_of_one = [
    path("", views.page, name="club"),
    path("seasons/<int:number>/", views.season, name="club-season"),
    path("results/<int:night>/", views.result, name="club-result"),
    path("members/", views.members, name="club-members"),
    path("standings.json", views.standings_file, name="club-standings"),
    path("standings.csv", views.spreadsheet, name="club-spreadsheet"),
    path("calendar.ics", views.calendar, name="club-calendar"),
    path("qr.svg", views.qr_code, name="club-qr"),
    path("join/", member_views.join, name="club-join"),
    path("names/", member_views.names, name="club-names"),
    path("claim/", member_views.claim, name="club-claim"),
    path("claim/withdraw/", member_views.withdraw_claim, name="club-withdraw-claim"),
    path("coming/", member_views.coming, name="club-coming"),
    path("leave/", member_views.leave, name="club-leave"),
    path("organise/", organiser_views.organise, name="club-organise"),
    path("rename/", organiser_views.rename, name="club-rename"),
    path("date/", organiser_views.set_date, name="club-date"),
    path("link/", organiser_views.replace_link, name="club-link"),
    path("remove/", organiser_views.remove, name="club-remove"),
    path("let-back/", organiser_views.let_back, name="club-let-back"),
    path("appoint/", organiser_views.appoint, name="club-appoint"),
    path("dismiss/", organiser_views.dismiss, name="club-dismiss"),
    path("claim/answer/", organiser_views.answer_claim, name="club-answer-claim"),
    path("results/<int:night>/leave-out/", organiser_views.leave_out, name="club-leave-out"),
    path("end-season/", organiser_views.end_season, name="club-end-season"),
]

urlpatterns = [
    path("clubs/", member_views.clubs, name="clubs"),
    path("clubs/new/", member_views.clubs, name="club-new"),
    path("clubs/<slug:slug>/", include(_of_one)),
]
