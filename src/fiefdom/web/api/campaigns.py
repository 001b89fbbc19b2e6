"""Games as wholes: listing, making, copying and auditing them."""

from datetime import datetime

from django.http import HttpResponse
from ninja import File, Form, Router, UploadedFile

from fiefdom.campaigns.store import Store
from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.reports.ledger import log_lines
from fiefdom.web.api.bearers import Call, halls_of, referee_of
from fiefdom.web.api.shapes import Given, Listed, Shape, giving
from fiefdom.web.desk import powers

games = Router(tags=["Campaigns"])
router = Router(tags=["Campaigns"])


class Naming(Given):
    name: str


class Opening(Naming):
    """What is left out is generated."""

    rules: str
    seats: int | None = None
    size: int | None = None
    """In provinces."""
    units: int | None = None
    """For each seat."""
    seed: str | None = None
    """It foretells every roll, so it is for tests and demos."""
    setup: str | None = None
    """The opening position, in TOML."""
    house: str | None = None
    """House rules, in TOML."""


class LogLine(Shape):
    number: int
    at: datetime
    kind: str
    live: bool
    """False once it is undone, or is a pause that the step has passed."""
    summary: str
    details: list[str]


class Difference(Shape):
    step: int
    what: str


class Audit(Shape):
    ok: bool
    differences: list[Difference]


@games.get("", response=list[Listed])
def list_games(request: Call) -> list[Listed]:
    """Those that the token opens."""
    key = request.auth
    return [Listed.of(hall, key.seat or REFEREE) for hall in halls_of(key)]


@games.post("", response={201: Listed})
def create_game(request: Call, given: Opening) -> Listed:
    """Makes a game, with the token's owner as its referee."""
    game = Game.new(**given.model_dump(exclude={"name"}))
    return Listed.of(powers.found(referee_of(request.auth), given.name, game))


@games.post("import", response={201: Listed})
def import_game(request: Call, name: Form[str], archive: File[UploadedFile]) -> Listed:
    """Reads an archive into a new game."""
    return Listed.of(powers.import_archive(referee_of(request.auth), name, archive.read()))


@router.get("archive", openapi_extra=giving("application/gzip"))
def export_game(request: Call) -> HttpResponse:
    """All the game's history. It holds the dice secret and every seat's secrets."""
    return HttpResponse(powers.export(request.visit.hall), content_type="application/gzip")


@router.post("sandbox", response={201: Listed})
def copy_as_sandbox(request: Call, given: Naming) -> Listed:
    """A new game from this one's position and orders, with other dice."""
    referee = referee_of(request.auth)
    return Listed.of(powers.copy_as_sandbox(request.visit.hall, referee, given.name))


@router.get("log", response=list[LogLine])
def log(request: Call) -> list[dict[str, object]]:
    """All that was filed, resolved, answered, edited and undone."""
    visit, word = request.visit, request.visit.word
    return [
        line._asdict() | {"summary": word(line.summary), "details": list(map(word, line.details))}
        for line in log_lines(visit.rules, Store().export(visit.hall.name).log)
    ]


@router.get("verify", response=Audit)
def verify(request: Call) -> Audit:
    """Runs the whole history again, and checks every roll."""
    visit = request.visit
    found = Store().export(visit.hall.name).open().verify()
    differences = [Difference(step=step, what=visit.word(what)) for step, what in found]
    return Audit(ok=not differences, differences=differences)
