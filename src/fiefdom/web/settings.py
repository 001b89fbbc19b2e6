"""Django's settings, from the environment. docs/hosting.md lists the variables."""

import os
import secrets
from urllib.parse import urlsplit

from filelock import FileLock

from fiefdom.campaigns.database import home, key_file, store_settings
from fiefdom.campaigns.writing import write_files
from fiefdom.core import limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say


def _secret_key() -> str:
    file = key_file()
    with FileLock(home() / "secret-key.lock"):
        if not file.exists() or not file.stat().st_size:
            write_files({file: secrets.token_urlsafe(50).encode()}, are_secret=True)
    return file.read_text("ascii").strip()


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


_store = store_settings()
DATABASES = _store["DATABASES"]
DEFAULT_AUTO_FIELD = _store["DEFAULT_AUTO_FIELD"]
TIME_ZONE = _store["TIME_ZONE"]
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    *_store["INSTALLED_APPS"],
    "fiefdom.web",
    "fiefdom.web.timekeeping",
]

PUBLIC_URL = (os.environ.get("FIEFDOM_URL") or "http://127.0.0.1:8000").rstrip("/")
_address = urlsplit(PUBLIC_URL)
if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
    raise Refusal(say("FIEFDOM_URL must be like https://games.example.org, with no path."))
IS_HTTPS = _address.scheme == "https"

SECRET_KEY = os.environ.get("FIEFDOM_SECRET_KEY") or _secret_key()
ALLOWED_HOSTS = [_address.hostname, "localhost", "127.0.0.1", "[::1]", *_listed("FIEFDOM_HOSTS")]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "fiefdom.web.pages.errors.forged"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow; a campaign lasts years
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = IS_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = IS_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if IS_HTTPS else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if IS_HTTPS else None
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * limits.POST_BYTES.most  # a form sends a byte as up to three
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}Validator"}
    for validator in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]

ROOT_URLCONF = "fiefdom.web.urls"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "fiefdom.web.guard.Guard",
    "fiefdom.web.outages.Errands",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["fiefdom.web.templatetags.fiefdom"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nb", "Norsk")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE

EMAIL_HOST = os.environ.get("FIEFDOM_EMAIL_HOST", "")  # with none, no e-mail is sent
_EMAIL_PORTS = {"starttls": "587", "tls": "465", "none": "25"}
_security = os.environ.get("FIEFDOM_EMAIL_SECURITY") or "starttls"
_port = os.environ.get("FIEFDOM_EMAIL_PORT") or _EMAIL_PORTS.get(_security, "")
if _security not in _EMAIL_PORTS:
    raise Refusal(say("FIEFDOM_EMAIL_SECURITY must be starttls, tls or none."))
if not (_port.isdecimal() and 0 < int(_port[:6]) < 65536):
    raise Refusal(say("FIEFDOM_EMAIL_PORT must be the number of a port."))
EMAIL_PORT = int(_port)
EMAIL_USE_TLS, EMAIL_USE_SSL = _security == "starttls", _security == "tls"
EMAIL_HOST_USER = os.environ.get("FIEFDOM_EMAIL_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("FIEFDOM_EMAIL_PASSWORD", "")
DEFAULT_FROM_EMAIL = os.environ.get("FIEFDOM_EMAIL_FROM") or f"fiefdom@{_address.hostname}"
WEBHOOK_ORIGINS = [origin.rstrip("/").lower() for origin in _listed("FIEFDOM_WEBHOOK_ORIGINS")]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "fiefdom.web.tokens.Discreet"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
