"""The accounts that a realm can expect."""

from fiefdom.rules.eden.council import Season


def settle_accounts(season: Season, realm: str) -> None:
    """For a check: collects the income that the realm can foresee, and pays its upkeep."""
    # TODO
