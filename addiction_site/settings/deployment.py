"""Where the site runs: its database, its Redis, its hosts and its logs."""

import sqlite3
import warnings
from email.headerregistry import Address

from django.core.exceptions import ImproperlyConfigured

from addiction_site.settings import environment

with environment.using_data_folder():
    DATA_DIR = environment.DATA_DIR

DEBUG = False
SECRET_KEY = environment.text("SECRET_KEY") or environment.stored_secret_key()
RATE_LIMITS = environment.choice("ADDICTION_RATE_LIMITS", "on", "off") == "on"
#: Winnable deals kept ready at each difficulty.
DEAL_STOCK = environment.count("ADDICTION_DEAL_STOCK", 8)
#: Puzzles that nobody has seen, kept ready of each theme and of each length.
PUZZLE_STOCK = environment.count("ADDICTION_PUZZLE_STOCK", 100)
#: Whether bots play every daily and cup deal. The cup's rating is measured against them.
PACE_SETTERS = environment.choice("ADDICTION_PACE_SETTERS", "on", "off") == "on"

# Whose site it is.

SITE_NAME = environment.line("ADDICTION_SITE_NAME", "Addiction Solitaire", longest=40)
#: A link to whoever runs the site, or "".
CONTACT = environment.contact("ADDICTION_CONTACT")
SIGN_UP_BY_INVITATION = environment.choice("ADDICTION_SIGNUP", "open", "invite") != "open"

# Hosts, and the proxy.

_site = environment.origin("ADDICTION_SITE_URL")
_site_host = _site.netloc.removesuffix(f":{_site.port}") if _site else None
_named_hosts = environment.text("ALLOWED_HOSTS").replace(",", " ").split()
ALLOWED_HOSTS = [
    *(_named_hosts or ["localhost", "127.0.0.1", "[::1]"]),
    *([_site_host] if _site_host else []),
]

# Anyone can send X-Forwarded-For and -Proto. They count only where a proxy is known to set them.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.count("ADDICTION_PROXIES", 0)
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
#: The site's address, if a proxy stands between it and this process.
PROXIED_AT = _site if ALLAUTH_TRUSTED_PROXY_COUNT else None

# Over plain HTTP a browser ignores this header, and logs an error on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

if _site and _site.scheme == "https":
    if not ALLAUTH_TRUSTED_PROXY_COUNT:
        raise ImproperlyConfigured("HTTPS ends at a proxy, so set ADDICTION_PROXIES=1 as well.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # Unless the site has other names, only this one has a certificate.
    SECURE_SSL_HOST = None if _named_hosts else _site.netloc
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# The database.

#: Requests that Django works on at once. Together they leave half of the pool to the sockets.
PAGES_AT_ONCE, FILES_AT_ONCE = 12, 4

_database = environment.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "addiction.sqlite3",
}
if "sqlite" in _database["ENGINE"]:
    if sqlite3.sqlite_version_info < (3, 33):  # For UPDATE … FROM.
        raise ImproperlyConfigured(f"SQLite 3.33 or later is needed, not {sqlite3.sqlite_version}.")
    _database["CONN_MAX_AGE"] = None  # A new one reads the schema, and starts with nothing cached.
    _database["OPTIONS"] = {
        # FULL syncs each commit to disk, so an answered move outlives a power cut. On macOS only
        # fullfsync gets it past the drive's cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
        # A serving process makes checkpoints in the background. This is for what they leave.
        "PRAGMA wal_autocheckpoint=20000",
        # A transaction that began by reading would fail, not wait, when it came to write.
        "transaction_mode": "IMMEDIATE",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,  # A database that vanishes would hold the writer for minutes.
        "pool": {
            "min_size": 2,
            "max_size": 2 * (PAGES_AT_ONCE + FILES_AT_ONCE),
            "timeout": 3,
            "reconnect_timeout": 2,  # Start afresh, where the pool would wait ever longer to retry.
        },
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}

# Redis.

#: Counts failed sign-ins where Redis does not. Django's default forgets all but 300 of them.
LOCAL_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
CACHES = {"default": LOCAL_CACHE}

REDIS_URL = environment.text("REDIS_URL")
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
if environment.url("REDIS_URL", "redis", "rediss"):
    CHANNEL_LAYERS = {
        # The list-based RedisChannelLayer loses messages under load and does not outlive a restart.
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "addiction_site.cache.RedisOrLocalCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }

# E-mail.

vars().update(environment.email("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text(
    "DEFAULT_FROM_EMAIL", str(Address(SITE_NAME, "noreply", _site_host or "localhost"))
)

# Static files. `addiction serve` collects and compresses them; other servers read the sources.

STATIC_ROOT = DATA_DIR / "static"
#: Set by `addiction serve`, under which the files stay as they are.
STATIC_VERSION = ""
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "addiction_site.static_files.VersionedStorage"},
}
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 0
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

# Logs.

_level = environment.choice("ADDICTION_LOG_LEVEL", "warning", "info", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {
            "class": "addiction_site.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": _level},
    "loggers": {
        "daphne": {"level": "WARNING"},
        "django": {"level": _level},
        "django.request": {"level": "ERROR"},  # A 4xx is the client's trouble.
        "psycopg.pool": {"level": "ERROR"},  # Whoever needed the connection says so.
    },
}
