"""The campaign store: one database that holds every game."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fiefdom.campaigns.store import Store


def open_store() -> "Store":
    """Makes or upgrades the database if need be. Django loads only now: it takes a while."""
    from fiefdom.campaigns.database import connect

    connect()
    from fiefdom.campaigns.store import Store

    return Store()
