"""The application that each of the server's workers loads."""

from importlib.resources import files
from pathlib import Path

from django.core.handlers.wsgi import WSGIHandler
from whitenoise import WhiteNoise

from fiefdom.web import configure

_BORROWED = {
    "htmx": ("django_htmx", "static/django_htmx"),
    "fonts": ("font_source_serif_pro", "files"),
}


def application() -> WhiteNoise:
    configure()
    from fiefdom.web.timekeeping import clock

    host = WhiteNoise(WSGIHandler(), Path(__file__).with_name("static"), "static", max_age=3600)
    for prefix, (package, folder) in _BORROWED.items():
        borrowed = str(files(package).joinpath(folder))
        host.add_files(borrowed, f"static/{prefix}")  # type: ignore[no-untyped-call]
    clock.start()
    return host
