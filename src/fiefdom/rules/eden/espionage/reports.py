"""What a Spy sees in a province, or claims to (E-REG-15, E-SUP-12).

A false report is the true one with other counts and every unit idle. It is built from the same
parts and told by the same event, so nothing but its content sets it apart.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import structs

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.document import Block, Paragraph, Quotation, Table
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.espionage.records import Dossier, Sighting
from fiefdom.rules.eden.improvements import guild_name
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.navy import shipyard
from fiefdom.rules.eden.navy.records import Errand, Ship
from fiefdom.rules.eden.state import Unit, Works
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import GuildKind, title

Source = Literal["spies", "scouts"]
Truth = Literal["true", "partial", "false"]


class Draft(NamedTuple):
    """A report on its way home."""

    realm: str
    hex: Hex
    source: Source
    truth: Truth
    dossier: Dossier


class SpyReport(Event):
    """`centre` is its size, and `guilds` are those of the dossier by their names."""

    source: Source
    place: str
    centre: str
    guilds: list[Words]
    dossier: Dossier

    def tell(self) -> Text:
        return self.filling(
            say("Your {source} report on {place}, as it was in week {week}."),
            week=self.dossier.week,
        )

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(
            say("{report} {findings}", report=self.tell(), findings=self._findings()), self.rule
        )
        if self.dossier.words:
            yield Quotation(self.dossier.words)
        if self.dossier.units:
            columns = say("Realm"), say("Units"), say("Count"), say("Value"), say("Orders")
            rows = [
                (
                    seen.owner,
                    kind_of(seen),
                    seen.count,
                    seen.count * seen.worth,
                    seen.orders or say("none"),
                )
                for seen in self.dossier.units
            ]
            yield Table(columns, rows)

    def _findings(self) -> Text:
        if self.dossier.guilds is None:
            return say("They write:")
        has = [*self.guilds, *(self.dossier.works or ())]
        if not self.centre:
            centre = say("It has no centre.")
        elif has:
            centre = say("It is a {size}, and has: {has}.", size=self.centre, has=has)
        else:
            centre = say("It is a {size} with no guilds.", size=self.centre)
        if self.dossier.units is None:
            return say("{centre} They could learn no more.", centre=centre)
        if self.dossier.units:
            return say("{centre} These units are there:", centre=centre)
        return say("{centre} They saw no units.", centre=centre)


class CountsGarbled(Event):
    realm: str
    place: str
    says = say("In secret: the counts in {realm}'s report on {place} are false.")


def kind_of(seen: Sighting) -> Words:
    return say("{kind} (Fortified)", kind=seen.kind) if seen.fortified else seen.kind


def draft(season: Season, realm: str, hex: Hex, source: Source, margin: int) -> Draft:
    """From the province as it is now, for a roll that beat its DC by `margin`."""
    state, works = season.state, season.state.works.get(hex) or Works()
    guilds = {kind: works.guilds[kind].level for kind in sorted(works.guilds)}
    dossier = Dossier(state.turn, state.week, guilds)
    if -season.tables.espionage.partial_margin <= margin < 0:
        return Draft(realm, hex, source, "partial", dossier)
    present: list[Unit | Ship] = [*troops.in_sight(state, hex), *state.shipping.at(hex)]
    seen = _sightings(season, [p for p in present if p.owner != realm], with_orders=margin >= 0)
    if margin < 0:
        seen = _garbled(season, realm, hex, seen)
    built = [f"{title(key)} {steps}" for key, steps in sorted(works.assets.items())]
    built += map(title, sorted(works.utilities))
    dossier = structs.replace(dossier, works=built, units=seen)
    return Draft(realm, hex, source, "true" if margin >= 0 else "false", dossier)


def _sightings(season: Season, pieces: list[Unit | Ship], *, with_orders: bool) -> list[Sighting]:
    """Their order goes by what is shown alone, so it cannot hint at orders that were left out."""
    counts = Counter(
        (
            isinstance(piece, Ship),
            name(season, piece.owner),
            *_looks(season, piece),
            tuple(_step(season, task) for task in _orders_of(piece) if with_orders),
        )
        for piece in pieces
    )
    return [
        Sighting(owner, kind, count, worth, fortified, _told(steps), is_ship)
        for (is_ship, owner, kind, worth, fortified, steps), count in sorted(counts.items())
    ]


def _looks(season: Season, piece: Unit | Ship) -> tuple[str, int, bool]:
    """Its kind, its value, and whether it is Fortified."""
    if isinstance(piece, Ship):
        return title(piece.kind), shipyard.price(piece.hull, season.tables).total, False
    worth = math.ceil(troops.value(season.state, season.tables, [piece]))
    return troops.kind_of(piece), worth, piece.fortified


def _orders_of(piece: Unit | Ship) -> Sequence[Task | Errand]:
    return piece.errands if isinstance(piece, Ship) else piece.tasks


def _step(season: Season, task: Task | Errand) -> tuple[str, Hex, int]:
    """What, where, and from which week if it is still to come."""
    state = season.state
    return (
        task.kind,
        task.hex or "",
        task.starts - state.moment(0) if task.starts > state.now else 0,
    )


def _told(steps: tuple[tuple[str, Hex, int], ...]) -> Words:
    told: Words = ""
    waited = 0
    for kind, hex, week in steps:
        step = say("{task}", task=kind)
        if hex and kind in ("move", "scout", "passage", "sail"):
            step = say("{task} to {hex}", task=kind, hex=hex)
        elif hex:
            step = say("{task} at {hex}", task=kind, hex=hex)
        if week > waited:
            step, waited = say("{step} from week {n}", step=step, n=week), week
        told = say("{first}, then {second}", first=told, second=step) if told else step
    return told


def _garbled(season: Season, realm: str, hex: Hex, sightings: list[Sighting]) -> list[Sighting]:
    figures, subject = season.tables.espionage, f"false_count/{hex}"
    rolls = [
        season.roll(figures.false_count, realm, subject, say("Miscounting {kind}", kind=seen.kind))
        for seen in sightings
    ]
    if rolls:
        garbled = CountsGarbled(name(season, realm), place(season, hex))
        season.record("E-SUP-12", garbled, *rolls, to=REFEREE_ONLY)
    return [
        structs.replace(seen, count=math.ceil(seen.count * roll.total * figures.false_scale))
        for seen, roll in zip(sightings, rolls, strict=True)
    ]


def deliver(season: Season, draft: Draft) -> None:
    state, hex, dossier = season.state, draft.hex, draft.dossier
    state.courts[draft.realm].dossiers[hex] = dossier
    guilds = [_guild(kind, level, season.tables) for kind, level in (dossier.guilds or {}).items()]
    size = title(state.centres[hex].size) if hex in state.centres else ""
    report = SpyReport(draft.source, place(season, hex), size, guilds, dossier)
    rule = "E-REG-15" if draft.source == "spies" else "E-MAR-14"
    season.record(rule, report, to=only(season, draft.realm))


def _guild(kind: GuildKind, level: int, tables: Tables) -> Words:
    told = "{stage} (level {n})" if kind == "church" else "{kind}' {stage} (level {n})"
    return say(told, kind=kind, stage=guild_name(kind, level, tables), n=level)
