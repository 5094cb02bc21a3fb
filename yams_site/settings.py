"""Every setting, read from the environment. docs/reference.md describes the variables."""

import re
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from yams_site import environment, price_list
from yams_site.mail.sender import likeliest_sender
from yams_site.secret_key import stored_secret_key

# Lets annotations such as ModelAdmin[Game] be evaluated at run time.
django_stubs_ext.monkeypatch()

# A wheel carries templates, static files and catalogues inside this package. They lie a folder
# down, or Django would also collect them as the app's own, under other names.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR / "assets" if (PACKAGE_DIR / "assets").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()

# The site

DEBUG = False
SECRET_KEY = environment.verbatim("SECRET_KEY") or stored_secret_key(DATA_DIR)
SITE_URL: str = environment.site_url()
OPERATOR_NAME: str = environment.text("YAMS_OPERATOR_NAME")
OPERATOR_EMAIL: str = environment.email("YAMS_OPERATOR_EMAIL")
PROXY_COUNT: int = environment.number("YAMS_PROXY_COUNT", default=0, least=0, most=9)
METRICS_TOKEN: str = environment.metrics_token()

INSTALLED_APPS = [
    "yams_site",
    "accounts",
    "credits",
    "games",
    "chat",
    "circles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "yams_site.apps.YamsAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "yams_site.health.answer_health_check_first",
    "yams_site.set_up.BehindAnyProxy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "yams_site.content_policy.ContentPolicyMiddleware",
    "plumbing.cookies.read_common_names",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "plumbing.bounds.bound_text",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "yams_site.dead_ends.NoDeadEnds",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.RememberLanguage",
    "accounts.middleware.RequireOwnPassword",
    "accounts.second_factor.RequireSecondFactor",
]
ROOT_URLCONF = "yams_site.urls"
ASGI_APPLICATION = "yams_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "games.templatetags.icons",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "yams_site.themes.theme_context",
                "credits.pricing.pricing_context",
                "accounts.invitations.sign_up_context",
            ],
        },
    },
]

# Security

ALLOWED_HOSTS = [re.sub(r"^\w+://|:\d+$", "", SITE_URL) or "*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
CSRF_FAILURE_VIEW = "yams_site.error_pages.form_expired"
# Another Django site on this host would use the default names. See plumbing/cookies.py.
SESSION_COOKIE_NAME = "yams_session"
CSRF_COOKIE_NAME = "yams_csrf"
LANGUAGE_COOKIE_NAME = "yams_language"
MESSAGE_STORAGE = "plumbing.cookies.Messages"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SITE_URL.startswith("https:")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
# No header has this key, so only yams_site/set_up.py can set it.
SECURE_PROXY_SSL_HEADER = ("YAMS_SCHEME", "https")
# Without a trusted proxy no request looks secure, and redirecting would never end.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE and PROXY_COUNT > 0
# HSTS for subdomains and preloading bind a whole domain, which is not this site's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF],
    },
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {}
if _postgresql := environment.postgresql():
    DATABASES["default"] = _postgresql | {
        "ENGINE": "yams_site.postgresql",
        "OPTIONS": {
            # Seven are kept for the sockets' threads; pages and periodic jobs share the rest.
            "pool": {"min_size": 4, "max_size": 16},
            "connect_timeout": 5,
            # A database host that vanishes without closing its connections is noticed too.
            "keepalives_idle": 30,
            "tcp_user_timeout": 15_000,
            **_postgresql.get("OPTIONS", {}),
        },
    }
else:
    DATABASES["default"] = {
        "ENGINE": "yams_site.sqlite3",
        "NAME": DATA_DIR / "yams.sqlite3",
        # Without these, writers that meet fail with "database is locked" instead of waiting.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }

BACKUP_DIR: Path = environment.backup_dir() or DATA_DIR / "backups"
BACKUP_KEEP: int = environment.number("YAMS_BACKUP_KEEP", default=7, least=1, most=1000)

REDIS_URL: str = environment.redis_url()
# For consumers that use groups. The bus of the site itself makes its own layer.
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
CACHES = {
    "default": {
        "BACKEND": "yams_site.cache.RedisOrMemoryCache"
        if REDIS_URL
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "yams",
        # The cache holds rate limits, which the default of 300 entries would forget.
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

STATIC_URL = "/static/"
# Not static/js and static/css, which are the sources of static/built.
STATICFILES_DIRS = [
    ASSETS_DIR / "static/built",
    *((name, ASSETS_DIR / "static" / name) for name in ("fonts", "img")),
]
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
SIGN_UP: str = environment.choice("YAMS_SIGN_UP", "open", "invite", "closed")
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/games/"
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
# Sign-up has a form of its own. Without password1 here, allauth's log-in asks for no password.
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
# The temporary password proves the address, which User.email alone holds.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_SESSION_REMEMBER = True
# allauth's own limits let a stranger lock a user out. accounts/throttle.py replaces them.
ACCOUNT_RATE_LIMITS = False
MFA_ADAPTER = "accounts.second_factor.Adapter"
MFA_FORMS = {
    "activate_totp": "accounts.second_factor_forms.FirstCodeForm",
    "authenticate": "accounts.second_factor_forms.LogInCodeForm",
    "reauthenticate": "accounts.second_factor_forms.LaterCodeForm",
}
# The codes before and after count too: clocks drift, and typing takes time.
MFA_TOTP_TOLERANCE = 1

# Mail

_smtp = environment.mail_server()
MAIL_FROM: str = environment.email("YAMS_MAIL_FROM") or likeliest_sender(
    SITE_URL, OPERATOR_EMAIL, _smtp.get("EMAIL_HOST_USER") or ""
)
DEFAULT_FROM_EMAIL = f"Yams <{MAIL_FROM}>"
EMAIL_BACKEND = "yams_site.mail.folder.FolderBackend"
EMAIL_TIMEOUT = 10
vars().update(_smtp)

# Credits

FREE_PLAY: bool = environment.switch("YAMS_FREE_PLAY")
WELCOME_CREDITS: int = environment.number("YAMS_WELCOME_CREDITS", default=50, least=0, most=100_000)
CURRENCY: str = price_list.currency(environment.word("YAMS_CURRENCY"))
PACKS: dict[int, int] = price_list.packs(environment.word("YAMS_PACKS"), CURRENCY)

# PayPal

PAYPAL_CLIENT_ID: str = environment.text("PAYPAL_CLIENT_ID")
PAYPAL_CLIENT_SECRET: str = environment.text("PAYPAL_CLIENT_SECRET")
PAYPAL_WEBHOOK_ID: str = environment.text("PAYPAL_WEBHOOK_ID")
PAYPAL_MODE: str = environment.word("PAYPAL_MODE") or "live"
PAYPAL_API_URL: str = environment.text("PAYPAL_API_URL")

# Logging

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {
            "()": "yams_site.logs.SafeFormatter",
            "secrets": [
                SECRET_KEY,
                PAYPAL_CLIENT_SECRET,
                METRICS_TOKEN,
                *environment.passwords_in_urls(),
            ],
        },
    },
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        **{app: {"level": "INFO"} for app in ("yams_site", "accounts", "credits", "games", "chat")},
        # The access log already has every 4xx.
        "django.request": {"level": "ERROR"},
        # Its advice names a setting that hosts do not have. The error page logs ours.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # It would log each failed attempt to reconnect.
        "psycopg.pool": {"level": "ERROR"},
    },
}
