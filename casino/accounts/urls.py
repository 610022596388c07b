from django.urls import path

from casino.accounts import views

urlpatterns = [
    path("guest/", views.guest, name="guest"),
]
