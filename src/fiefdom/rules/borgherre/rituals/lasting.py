"""What rituals do as time passes."""

from fiefdom.rules.borgherre.council import Council


def before_phase(step: Council) -> None:
    """Called as each phase begins."""


def after_phase(step: Council) -> None:
    """Called as each phase ends, before the phase or turn moves on."""
