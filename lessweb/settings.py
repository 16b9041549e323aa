"""Settings. docs/deploying.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from lessweb import environment
from simplifier.resources.store import data_dir

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
SECRET_KEY = os.environ.get("LESSWEB_SECRET_KEY") or SimpleLazyObject(environment.stored_secret)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += os.environ.get("LESSWEB_HOSTS", "").replace(",", " ").split()

PUBLIC_URL = environment.public_url()
HTTPS = PUBLIC_URL.startswith("https:")
PROXIES = environment.number("LESSWEB_PROXIES", int(HTTPS))
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular_sidecar",
    "lessweb.core",
    "lessweb.jobs",
    "lessweb.ops",
    "lessweb.accounts",
    "lessweb.projects",
    "lessweb.datasets",
    "lessweb.runs",
    "lessweb.studies",
    "lessweb.analysis",
    "lessweb.readers",
    "lessweb.editor",
    "lessweb.api",
]
MIDDLEWARE = [
    "lessweb.ops.health.answer_probes",
    "lessweb.ops.proxy.real_address",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "lessweb.ops.logs.log_requests",
    "lessweb.core.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "lessweb.core.middleware.limit_request_size",
    "django.middleware.common.CommonMiddleware",
    "lessweb.accounts.rates.LimitPages",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "lessweb.core.refusals.DropNul",
]
ROOT_URLCONF = "lessweb.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "lessweb.core.templatetags.common",
            ],
        },
    }
]
FORM_RENDERER = "lessweb.core.forms.Renderer"

DATABASES: dict[str, Any] = {}
if os.environ.get("DATABASE_URL"):
    DATABASES["default"] = environment.postgresql(os.environ["DATABASE_URL"])
else:
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(DATA_DIR / "lessweb.sqlite3"),
        "CONN_MAX_AGE": None,
        # A deferred transaction that later writes fails at once if another writer came between.
        # An immediate one waits its turn.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or f"sqla+sqlite:///{DATA_DIR}/broker.db"
if CELERY_BROKER_URL.startswith("redis"):  # A request never waits long for a broker that is down.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

# Mail is optional. It is used only for password resets.
EMAIL_HOST = os.environ.get("LESSWEB_MAIL_HOST", "")
EMAIL_PORT = environment.number("LESSWEB_MAIL_PORT", 587)
EMAIL_HOST_USER = os.environ.get("LESSWEB_MAIL_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("LESSWEB_MAIL_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and EMAIL_HOST != "localhost"
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = os.environ.get("LESSWEB_MAIL_FROM") or EMAIL_HOST_USER or "lessweb@localhost"

RATE_FACTOR = max(1, environment.number("LESSWEB_RATE_FACTOR", 1))
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],  # Each endpoint has `lessweb.api.base.Bearer`.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "lessweb.api.schema.Schema",
    "EXCEPTION_HANDLER": "lessweb.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "LeSS Web",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
}

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LOCALE_PATHS = [environment.compiled_translations(PACKAGE / "locale", DATA_DIR)]
TIME_ZONE = os.environ.get("LESSWEB_TIME_ZONE", "UTC")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

_LEVEL = os.environ.get("LESSWEB_LOG_LEVEL", "").upper()
_FORMAT = "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "lessweb.ops.logs.Formatter", "format": _FORMAT}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "lessweb": {"level": _LEVEL or "INFO"},
        # A line for each request and job. On one's own machine they would only fill the terminal.
        "lessweb.activity": {"level": _LEVEL or ("INFO" if PUBLIC_URL else "WARNING")},
    },
}
