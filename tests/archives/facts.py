"""What every later release must find in a kept game, whatever becomes of rules and formats."""

from pathlib import Path

FOLDER = Path(__file__).parent
GAMES = ("settled", "waiting")


def facts_of(archive):
    game = archive.open()
    return {
        "log": " ".join(line.kind if line.live else f"({line.kind})" for line in archive.log),
        "turn": game.turn,
        "step": game.head.step,
        "seats": game.seats,
        "events": sum(len(revision.events) for revision in game.history),
        "rolled": sum(roll.total for revision in game.history for roll in revision.rolls),
        "posts": sum(len(filing.post) for step in game.filings.values() for filing in step),
        "pending": [f"{filed.seat}: {filed.text}" for filed in game.pending],
        "asked": [question.seat for question in game.questions],
        "commitments": [secret.commitment for secret in game.secrets],
    }
