"""The web host: a referee's desk and a player's table, over the same store as the command line."""

import os


def configure() -> None:
    """Loads Django with the host's settings. It must come before the store is opened."""
    import django
    from django.apps import apps

    os.environ["DJANGO_SETTINGS_MODULE"] = "fiefdom.web.settings"
    if not apps.ready:
        django.setup()
