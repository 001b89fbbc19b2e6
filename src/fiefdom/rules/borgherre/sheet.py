"""The realm sheet (B-PROV-01), and then the world as the seat knows it."""

from collections import defaultdict
from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Heading, Paragraph, Table
from fiefdom.core.sums import figure
from fiefdom.core.text import Text, Value, Words, say
from fiefdom.rules.borgherre import income, realm, trade, upkeep, words
from fiefdom.rules.borgherre.actions.building import PALACE, project_name
from fiefdom.rules.borgherre.actions.diplomacy import treaty_text
from fiefdom.rules.borgherre.battle.standing import policy_text
from fiefdom.rules.borgherre.rituals.lore import RITUALS
from fiefdom.rules.borgherre.rituals.sheet import spell_lines
from fiefdom.rules.borgherre.state import Holding, Province, Unit, View
from fiefdom.rules.borgherre.tables import Tables


def sheet(view: View, tables: Tables) -> Iterator[Block]:
    for regent in _shown_realms(view):
        yield Heading(say("The realm of {regent}", regent=view.regents[regent].name))
        yield from _realm(view, tables, regent)
    yield Heading(say("The land"))
    yield Paragraph(_clock(view), "B-TURN-02")
    yield _regents(view)
    yield _provinces(view)
    for war in view.wars:
        sides = words.owner_name(view, war.attacker), words.owner_name(view, war.defender)
        yield Paragraph(
            say("{one} is at war with {other}.", one=sides[0], other=sides[1]), "B-R-50"
        )
    yield from map(Paragraph, spell_lines(view))
    if foreign := [unit for unit in view.units.values() if unit.owner not in _shown_realms(view)]:
        yield _armies_in_sight(view, foreign)


def _shown_realms(view: View) -> list[str]:
    return [id for id in view.realms if view.seat in (id, REFEREE)]


def notices(view: View, tables: Tables) -> list[Text]:
    return [_clock(view)] if view.seat in (REFEREE, None) else []


def _clock(view: View) -> Text:
    if view.begun:
        return say("Phase {n} is under way: {phase}.", n=view.phase, phase=words.PHASES[view.phase])
    return say("Next comes phase {n}: {phase}.", n=view.phase, phase=words.PHASES[view.phase])


def _realm(view: View, tables: Tables, id: str) -> Iterator[Block]:
    regent, secrets = view.regents[id], view.realms[id]
    strength, due = realm.realm_strength(view, id), upkeep.due(view, tables, id)
    yield Table(
        [
            say("Level"),
            say("Main holding"),
            say("Realm strength"),
            say("RP"),
            say("Treasury"),
            say("Upkeep"),
            say("gp"),
        ],
        [
            [
                regent.level,
                [words.HOLDINGS[kind] for kind in regent.main],
                strength.total,
                secrets.rp,
                secrets.gb,
                due.total,
                secrets.gp,
            ]
        ],
    )
    expected = income.expected(view, tables, id)
    outlook = say(
        "{regent} is in {province}. As things stand, a quarter brings {least} to {most} GB.",
        regent=regent.name,
        province=view.provinces[secrets.location].name,
        least=expected.least,
        most=expected.most,
    )
    yield Paragraph(outlook, "B-PROV-01", (strength, due, upkeep.ley_upkeep(view, tables, id)))
    held = {province for province, _ in realm.holdings_of(view, id)}
    estates = [
        p
        for p, land in view.provinces.items()
        if p in held or id in (land.ruler, realm.controller(view, p))
    ]
    if estates:
        columns = [
            say("Province"),
            say("Terrain"),
            say("Level"),
            say("Castle"),
            *words.HOLDINGS.values(),
        ]
        columns += [say("Tax"), say("Loyalty"), say("Strength"), say("Roads")]
        yield Table(columns, [_estate(view, id, province) for province in estates])
    if assets := list(_assets(view, tables, id)):
        yield Table(
            [say("Province"), say("Units"), say("Lieutenants"), say("Trade routes")], assets
        )
    yield from _affairs(view, id)
    yield Paragraph(policy_text(secrets.policy), "B-BAT-26")


def _level(view: View, province: str) -> Value:
    counted, level = realm.level(view, province), view.provinces[province].level
    return level if counted == level else f"{counted} ({level})"


def _castle(land: Province) -> Value:
    castle = land.castle
    if castle is None:
        return ""
    return castle.level if castle.level == castle.full else f"{castle.level} ({castle.full})"


def _holding(view: View, province: str, held: Holding) -> Value:
    level: Value = realm.holding_level(view, province, held)
    if held.fortified:
        level = say("{holding}, walls {n}", holding=level, n=held.fortified)
    return (
        say("{holding}, contested", holding=level)
        if realm.is_contested(view, province, held)
        else level
    )


def _estate(view: View, regent: str, id: str) -> list[Value]:
    land, governs = view.provinces[id], realm.governor(view, id) == regent
    holdings = (realm.holding(view, id, kind, regent) for kind in words.HOLDINGS)
    return [
        land.name if governs else say("{province} (abroad)", province=land.name),
        words.terrain_name(land.terrain),
        _level(view, id),
        _castle(land),
        *(_holding(view, id, held) if held else "" for held in holdings),
        words.RATE_WORDS[realm.tax_rate(view, regent, id)] if governs else "",
        words.LOYALTIES[land.loyalty],
        figure(realm.province_strength(view, regent, id)),
        say("yes") if land.roads else say("no"),
    ]


def _unit(unit: Unit) -> Words:
    notes: list[Words] = [words.kind_name(unit.kind)] if unit.name else []
    notes += [words.hits(unit.hits)] if unit.hits else []
    notes += [say("in the castle")] if unit.garrison else []
    notes += [say("looting")] if unit.looting else []
    notes += [say("blessed")] if unit.blessed else []
    called = words.unit_name(unit)
    return say("{unit} ({notes})", unit=called, notes=notes) if notes else called


def _assets(view: View, tables: Tables, regent: str) -> Iterator[list[Value]]:
    rows: dict[str, tuple[list[Words], list[Words], list[Words]]] = defaultdict(
        lambda: ([], [], [])
    )
    secrets = view.realms[regent]
    for unit in realm.units_of(view, regent).values():
        rows[unit.province][0].append(_unit(unit))
    for lieutenant in secrets.lieutenants:
        rows[lieutenant.province or secrets.location][1].append(lieutenant.name)
    for route in view.routes:
        if route.owner == regent:
            far = view.provinces[route.end].name if route.end else say("by sea")
            gb = trade.takings(view, tables, route).total
            rows[route.origin][2].append(say("{far} ({gb} GB)", far=far, gb=gb))
    return ([view.provinces[id].name, *cells] for id, cells in rows.items())


def _affairs(view: View, id: str) -> Iterator[Block]:
    secrets, provinces = view.realms[id], view.provinces
    projects: list[Words] = [
        say(
            "{work} ({paid} of {price} GB paid)",
            work=project_name(view, p),
            paid=p.paid,
            price=p.price,
        )
        for p in view.projects
        if p.owner == id
    ]
    lines: list[Words] = [
        say("{source} to {end}", source=provinces[line.source].name, end=provinces[line.end].name)
        for line in view.ley_lines
        if line.owner == id
    ]
    loans: list[Words] = [
        say(
            "{borrower} owes {lender} {gb} GB in quarter {due}",
            borrower=view.regents[loan.borrower].name,
            lender=view.regents[loan.lender].name if loan.lender else say("the moneylenders"),
            gb=loan.owed,
            due=loan.due,
        )
        for loan in view.loans
        if id in (loan.borrower, loan.lender)
    ]
    treaties: list[Words] = [treaty_text(view, t) for t in view.treaties if id in t.parties]
    rituals: list[Words] = [text for key, text in RITUALS.items() if key in secrets.rituals]
    skills = {"arcana": f"{secrets.arcana:+}", "religion": f"{secrets.religion:+}"}
    for things, sentence, rule in (
        (projects, say("Under way: {things}.", things=projects), "B-R-34"),
        (lines, say("Ley lines: {things}.", things=lines), "B-R-44"),
        (
            rituals,
            say(
                "Arcana {arcana}, Religion {religion}. Rituals: {things}.", things=rituals, **skills
            ),
            "B-RIT-01",
        ),
        (loans, say("Loans: {things}.", things=loans), "B-R-23"),
        (treaties, say("Treaties: {things}.", things=treaties), "B-R-32"),
    ):
        if things:
            yield Paragraph(sentence, rule)


def _regents(view: View) -> Table:
    rows: list[list[Value]] = [
        [
            regent.name,
            regent.level,
            [land.name for land in view.provinces.values() if land.ruler == id],
            *([view.realms[id].gb, view.realms[id].rp] if len(view.realms) > 1 else []),
        ]
        for id, regent in view.regents.items()
    ]
    open_books = [say("GB"), say("RP")] if len(view.realms) > 1 else []
    return Table([say("Regent"), say("Level"), say("Provinces"), *open_books], rows)


def _provinces(view: View) -> Table:
    rows: list[list[Value]] = []
    for id, land in view.provinces.items():
        holdings: list[Words] = [
            say(
                "{holding} {level}",
                holding=words.HOLDINGS[held.kind],
                level=_holding(view, id, held),
            )
            if held.owner == land.ruler
            else say(
                "{holding} {level} ({owner})",
                holding=words.HOLDINGS[held.kind],
                level=_holding(view, id, held),
                owner=view.regents[held.owner].name,
            )
            for held in realm.holdings_in(view, id)
        ]
        borders: list[Words] = [_border(view, land, other) for other in land.neighbours]
        rows.append([land.name, _level(view, id), holdings, list(_notes(view, land)), borders])
    return Table(
        [say("Province"), say("Level"), say("Holdings"), say("Notes"), say("Borders")], rows
    )


def _border(view: View, land: Province, other: str) -> Words:
    name = view.provinces[other].name
    if other in land.bridges:
        return say("{province} (bridge)", province=name)
    return say("{province} (river)", province=name) if other in land.rivers else name


def _notes(view: View, land: Province) -> Iterator[Words]:
    yield words.terrain_name(land.terrain)
    yield from [say("coast")] if land.coastal else []
    yield from [say("roads")] if land.roads else []
    yield from (say("palace") if work == PALACE else work for work in land.works)
    if land.castle:
        yield say("castle {n}", n=_castle(land))
    if land.castle and land.castle.besieger:
        yield say("besieged by {regent}", regent=view.regents[land.castle.besieger].name)
    if land.conquest:
        holder = view.regents[land.conquest.by].name
        yield say("{grip} by {regent}", grip=words.GRIPS[land.conquest.grip], regent=holder)
    if land.contested_by:
        yield say("contested by {regent}", regent=view.regents[land.contested_by].name)
    if land.loyalty != "average":
        yield say("{grade} loyalty", grade=words.LOYALTIES[land.loyalty])


def _armies_in_sight(view: View, units: list[Unit]) -> Table:
    camps: dict[tuple[str, str], list[Words]] = defaultdict(list)
    for unit in units:
        camps[unit.province, unit.owner].append(_unit(unit))
    rows: list[list[Value]] = [
        [view.provinces[province].name, words.owner_name(view, owner), names]
        for (province, owner), names in camps.items()
    ]
    return Table([say("Troops in sight"), say("Owner"), say("Units")], rows)
