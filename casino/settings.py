"""Django settings. An operator changes them through the environment; see docs/hosts/settings.md."""

import base64
import hashlib
import re
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf import global_settings

from casino.config import environment, languages
from casino.config.data_dir import data_dir, secret_key

django_stubs_ext.monkeypatch()  # lets annotations say ModelAdmin[Table]

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_dir()
BACKUP_DIR = DATA_DIR / "backups"
# None: the usual number.
DAILY_BACKUPS = environment.count("SOFT17_DAILY_BACKUPS")

# Before the key is made, because a key with no database beside it means that a room was lost.
DATABASES = {"default": environment.database(DATA_DIR)}
SECRET_KEY = environment.text("SOFT17_SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = environment.switch("SOFT17_DEBUG")
METRICS_TOKEN = environment.text("SOFT17_METRICS_TOKEN")

# If this is empty, the room accepts any host name.
PUBLIC_URL = environment.public_url()
# Where friends can reach the room. `soft17 serve` fills it in when it listens on a network.
SHARE_URL = PUBLIC_URL
LOCAL_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_public_host = urlsplit(PUBLIC_URL).netloc
ALLOWED_HOSTS = [re.sub(r":\d+$", "", _public_host), *LOCAL_HOSTS] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# None: believe one proxy, if it is on this computer or the address is https.
PROXY_HOPS = environment.count("SOFT17_PROXY_HOPS")
CSRF_FAILURE_VIEW = "casino.middleware.proxy_faults.csrf_failure"
# The room speaks only HTTP, so an https: address means that a proxy is in front of it.
HTTPS = PUBLIC_URL.startswith("https:")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_HOST = _public_host or None
# Browsers' preload list demands a year, so with half a year nobody can put the host on it.
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
# Over plain HTTP browsers ignore this header, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

INSTALLED_APPS = [
    "daphne",
    "tables.language.admin_site.MostlyEnglishAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "simple_history",
    "tables.accounts",
    "tables.forms",
    "tables",
]

MIDDLEWARE = [
    "casino.middleware.health.answer_monitors",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "casino.middleware.proxy_faults.ExplainProxyFaults",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tables.accounts.cookies.own_cookies",
    "tables.accounts.rate_limits.LimitForms",
    "tables.forms.once.ActOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "casino.middleware.robots.NoIndexMiddleware",
    "tables.accounts.sessions.PlayerSessions",
    "tables.room.pasted_links.mend_pasted_links",
    "tables.guard.guard",
    "tables.room.time_zone.admin_in_room_zone",
    "tables.accounts.guesses.remember_browsers",
]

ROOT_URLCONF = "casino.urls"
ASGI_APPLICATION = "casino.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "tables.forms.tags", "tables.language.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tables.room.context.room",
            ],
        },
    },
]
FORM_RENDERER = "tables.forms.renderer.WithoutMaxLength"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    **global_settings.STORAGES,
    "staticfiles": {"BACKEND": "casino.pages.static_files.VersionedStorage"},
}

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS = (
    {
        "default": {
            # Unlike RedisChannelLayer, this one subscribes again after Redis restarts.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "soft17"},
        }
    }
    if REDIS_URL
    else {}
)

AUTH_USER_MODEL = "accounts.Player"
PASSWORD_HASHERS = [
    "casino.pages.passwords.OneAtATimeHasher",
    *global_settings.PASSWORD_HASHERS[1:],
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "tables.accounts.password_length.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/account/sign-in/"
# Long, because a guest has no password and loses their chips with the cookie.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # an admin's is shorter: see accounts/sessions.py

# The one script that is written into pages. The policy allows it by its hash.
RETRY_SCRIPT = (ASSETS_DIR / "static/bundles/retry-files.js").read_text(encoding="utf-8")
_retry_hash = base64.b64encode(hashlib.sha256(RETRY_SCRIPT.encode()).digest()).decode()
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
        "script-src": [SELF, f"'sha256-{_retry_hash}'"],
    }
}

TIME_ZONE = "UTC"  # the room's own is in its settings: see tables/room/time_zone.py
LANGUAGE_CODE = languages.SOURCE_LANGUAGE
LANGUAGES = languages.LANGUAGES
LOCALE_PATHS = [languages.LOCALE_DIR]  # so that the room's translations come before Django's own
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = HTTPS

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "()": "casino.config.logs.DiscreetFormatter",
            "secrets": [SECRET_KEY, METRICS_TOKEN, *environment.passwords()],
        }
    },
    "filters": {"not_a_wait": {"()": "casino.config.logs.NotAWait"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # These two would log every retry during an outage, which the room reports once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
        "django": {"level": "ERROR"},
        "django.request": {"filters": ["not_a_wait"]},
        "django.channels.server": {"level": "INFO"},  # the requests to `runserver`
        "tables": {"level": "INFO"},
    },
}
