"""What the server does unasked."""


def start() -> None:
    """Each worker keeps time in a thread of its own."""
    # TODO


def tick() -> list[str]:
    """Runs what is due, and sends what waits in the outbox. Gives a line for each thing done."""
    return []  # TODO
