from django.urls import path

from tables.views import table

urlpatterns = [
    path("tables/<slug:slug>/", table.table, name="table"),
    path("tables/<slug:slug>/qr.svg", table.qr_code, name="table-qr"),
]
