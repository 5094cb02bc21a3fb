"""Every setting, read from the environment. docs/settings.md describes the variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF

from yams_site.secret_key import stored_secret_key

# Lets annotations such as ModelAdmin[Game] be evaluated at run time.
django_stubs_ext.monkeypatch()

env = environ.Env()

# A wheel carries templates, static files and catalogues inside this package.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("YAMS_DATA_DIR", "") or platformdirs.user_data_dir("yams")).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

# The site

DEBUG = False
SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret_key(DATA_DIR)
SITE_URL: str = env.str("YAMS_SITE_URL", "").rstrip("/")
OPERATOR_NAME: str = env.str("YAMS_OPERATOR_NAME", "")
OPERATOR_EMAIL: str = env.str("YAMS_OPERATOR_EMAIL", "")
PROXY_COUNT: int = env.int("YAMS_PROXY_COUNT", 0)
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname or ""] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")

INSTALLED_APPS = [
    "yams_site",
    "accounts",
    "credits",
    "games",
    "chat",
    "allauth",
    "allauth.account",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.RememberLanguage",
    "accounts.middleware.RequireOwnPassword",
]
ROOT_URLCONF = "yams_site.urls"
ASGI_APPLICATION = "yams_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "yams_site.themes.theme_context",
            ],
        },
    },
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF],
    },
}

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(env.str("DATABASE_URL", ""))
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "yams.sqlite3"}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Without these, writers that meet fail with "database is locked" instead of waiting.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 10}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

REDIS_URL: str = env.str("REDIS_URL", "")
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_ROOT = (DATA_DIR / "static").resolve()
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "yams_site.static_files.Storage"},
}
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("ro", "Română")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.UsernameOrEmailBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/games/"
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_COOKIE_AGE = 90 * 24 * 3600
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
# Sign-up has a form of its own. Without password1 here, allauth's log-in asks for no password.
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# The temporary password proves the address, which User.email alone holds.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# allauth's own limits let a stranger lock a user out. accounts/throttle.py replaces them.
ACCOUNT_RATE_LIMITS = False

# Mail

DEFAULT_FROM_EMAIL = OPERATOR_EMAIL or "yams@localhost"
EMAIL_BACKEND = "yams_site.mail.FolderBackend"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
}

# PayPal

PAYPAL_CLIENT_ID: str = env.str("PAYPAL_CLIENT_ID", "")
PAYPAL_CLIENT_SECRET: str = env.str("PAYPAL_CLIENT_SECRET", "")
PAYPAL_WEBHOOK_ID: str = env.str("PAYPAL_WEBHOOK_ID", "")
PAYPAL_MODE: str = env.str("PAYPAL_MODE", "") or "live"
PAYPAL_API_URL: str = env.str("PAYPAL_API_URL", "")
