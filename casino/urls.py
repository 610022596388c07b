from django.contrib import admin
from django.urls import include, path

from casino.health import healthz

urlpatterns = [
    path("", include("tables.urls")),
    path("account/", include("casino.accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
]
