from django.urls import path

from tables.accounts import carrying, views

urlpatterns = [
    path("", views.account, name="account"),
    path("guest/", views.guest, name="guest"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("emblem/", views.pick_emblem, name="emblem"),
    path("password/", views.password, name="password"),
    path("carry/", carrying.make_link, name="carry"),
    path("carry/<str:token>/", carrying.use_link, name="carry-here"),
    path("setup/<str:token>/", views.set_up, name="set-up"),
]
