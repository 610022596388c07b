from django.contrib import admin
from django.urls import include, path

from tables.accounts.views import SignIn, password, sign_out
from tables.language.views import choose_language
from tables.room.door import door
from tables.room.manifest import manifest

# Every route needs a name, and a rule under that name in tables/access/routes.py.
urlpatterns = [
    path("door/", door, name="door"),
    path("language/", choose_language, name="language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("", include("tables.urls")),
    path("account/", include("tables.accounts.urls")),
    path(
        "admin/login/",
        SignIn.as_view(next_page="admin:index", extra_context={"for_admin": True}),
        name="admin-sign-in",
    ),
    path("admin/logout/", sign_out, name="admin-sign-out"),
    path("admin/password_change/", password, name="admin-password"),
    path("admin/", admin.site.urls),
]

handler500 = "casino.middleware.outages.server_error"
