"""The rulebook's tables, from the figures in force.

"Ours" marks the figures that stand in for those which the rule text has lost.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from fiefdom.core.document import Table
from fiefdom.core.text import Text, Value, Words, say
from fiefdom.rules.eden.spells import guilds
from fiefdom.rules.eden.spells.records import spell_name
from fiefdom.rules.eden.tables import Part, Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, title

_NONE = "-"


def _table(first: Text, heads: Iterable[Words], rows: Iterable[Sequence[Value]]) -> Table:
    return Table([first, *(say(h) if isinstance(h, str) else h for h in heads)], list(rows))


def _all_ours(subject: str) -> Text:
    return say("{subject} (all ours)", subject=subject)


def _ours(head: str) -> Text:
    return say("{head} (ours)", head=head)


def _signed(amount: int, unit: str = "") -> str:
    return f"{amount:+}{unit}" if amount else _NONE


def _percent(amount: int) -> str:
    return _signed(amount, "%")


# Realms and land


def _civilisations(tables: Tables) -> Table:
    costs = "Cost of small centres", "Cost of large centres", "Cost of druids"
    heads = "Production", *costs, _ours("Irregulars at war")
    rows = (
        [
            title(key),
            _percent(row.production),
            f"x{row.small_centres}",
            _percent(row.large_centres),
            f"x{row.druids}",
            _percent(row.wartime_irregulars),
        ]
        for key, row in tables.civilisations.items()
    )
    return _table(say("Civilisation"), heads, rows)


def _governments(tables: Tables) -> Table:
    heads = "Production", "Command", "Upgrades", "Irregulars", _ours("Irregulars at war")
    rows = (
        [
            title(key),
            _percent(row.production),
            _signed(row.command),
            *map(_percent, (row.upgrades, row.irregulars, row.wartime_irregulars)),
        ]
        for key, row in tables.governments.items()
    )
    return _table(say("Government"), heads, rows)


def _races(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [title(race), *(values[terrain] for terrain in tables.terrains)]
        for race, values in tables.races.items()
    ]
    return _table(_all_ours("V"), (say(title(key)) for key in tables.terrains), rows)


def _centres(tables: Tables) -> Table:
    """The rule text has the camps' M and caps, and the fixed centres' upkeep."""
    rows: list[list[Value]] = [
        [
            title(size),
            str(row.multiplier),
            str(row.lean),
            row.cap,
            row.upkeep,
            row.upgrade or _NONE,
            row.guard,
            say("upkeep, guards") if size in CAMP_SIZES else say("M, lean M, cap"),
        ]
        for size, row in tables.sizes.items()
    ]
    heads = "M", "Lean M", "Cap", "Upkeep", "Upgrade", "Guards", "Ours"
    return _table(say("Centre"), heads, rows)


# Improvements


def _guilds(tables: Tables) -> Table:
    levels = tables.guild_stages.levels
    heads = [
        say("Levels {first}-{last}", first=n * levels + 1, last=(n + 1) * levels)
        for n in range(len(tables.guild_stages.needs))
    ]
    rows: list[list[Value]] = [
        [title(k), row.price, *row.stages] for k, row in tables.guilds.items()
    ]
    rows.append([say("Smallest centre"), "", *map(title, tables.guild_stages.needs)])
    return _table(_all_ours("Guild"), ["Price", *heads], rows)


def _assets(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [title(k), [*map(title, a.terrains)], a.steps, a.price, a.upkeep, _percent(a.production)]
        for k, a in tables.assets.items()
    ]
    heads = "Terrains", "Steps", "Price", "Upkeep", "Production"
    return _table(_all_ours("Asset"), heads, rows)


def _utilities(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [title(k), title(u.needs), u.price, u.upkeep, _percent(u.production), u.supplies or _NONE]
        for k, u in tables.utilities.items()
    ]
    heads = "Needs", "Price", "Upkeep", "Production", "Supplies"
    return _table(_all_ours("Utility"), heads, rows)


def _fortifications(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [
            title(key),
            row.material,
            row.price,
            row.upkeep,
            say("unit cap") if row.shelters is None else row.shelters,
            row.wounds,
            _signed(row.defense),
            title(row.needs or _NONE),
        ]
        for key, row in tables.fortifications.items()
    ]
    heads = "Material", "Price", "Upkeep", "Shelters", "Wounds", "Defense", "Needs"
    return _table(_all_ours("Kind"), heads, rows)


# Units


def _parts(first: Text, parts: Mapping[str, Part]) -> Table:
    """Columns that no part has a figure for are left out."""
    scores = ("melee", "missile", "defense", "wounds", "morale", "command", "mp")
    used = [score for score in scores if any(getattr(part, score) for part in parts.values())]
    rows = (
        [
            _ours(title(key)) if key == "slayer" else title(key),
            *(_signed(getattr(part, score)) for score in used),
            _signed(part.price) if part.factor == 1 else f"x{part.factor}",
        ]
        for key, part in parts.items()
    )
    return _table(first, [*("MP" if s == "mp" else title(s) for s in used), "Price"], rows)


def _training(tables: Tables) -> Table:
    units = tables.units
    parts = {str(key): part for key, part in (*units.training.items(), *units.types.items())}
    return _parts(say("Training and type"), parts)


def _gear(tables: Tables) -> Table:
    units = tables.units
    armour = {f"{key} armour": part for key, part in units.armour.items()}
    gear = {**units.weapons, "bows": units.bows, **armour, "shield": units.shield}
    return _parts(say("Gear"), {k: part for k, part in gear.items() if part != Part()})


def _subtypes(tables: Tables) -> Table:
    return _parts(say("Subtype"), tables.units.subtypes)


def _feats(tables: Tables) -> Table:
    return _parts(say("Feat"), tables.units.feats)


def _formations(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [title(k), f.units, f.price, f.naming, *map(_signed, (-f.dread, f.attacks, f.morale))]
        for k, f in tables.formations.items()
    ]
    heads = "Units", "Price", "Naming", "Dread", _ours("Attacks"), _ours("Morale")
    return _table(say("Formation"), heads, rows)


def _creatures(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [
            title(key),
            _signed(row.melee),
            row.defense,
            row.wounds,
            _signed(row.morale),
            row.mp,
            row.value or _NONE,
            say("yes") if row.fear else _NONE,
            list(_sources(tables, key)),
        ]
        for key, row in tables.creatures.items()
    ]
    heads = "Melee", "Defense", "Wounds", "Morale", "MP", "Value", "Fear", "From"
    return _table(_all_ours("Creature"), heads, rows)


def _sources(tables: Tables, creature: str) -> Iterator[Words]:
    if any(threat.creature == creature for threat in tables.fortune.threats):
        yield say("the wild")
    for spell in ("divine_army", "natural_army", "army_of_trees"):
        if getattr(tables.spells, spell) == creature:
            yield spell_name(spell)
    for source in tables.army.summons.get(creature, ()):
        stage = tables.guilds[source.guild].stages[source.stage - 1]
        yield f"{title(source.sanctuary or '')} {stage}".strip()


# Fortune, spells and ships


def _by_face(faces: Iterable[Words]) -> Iterator[list[Value]]:
    """What a die's faces bring, from 1 up, with a row for each run of the same."""
    first = 1
    for result, run in groupby(faces):
        last = first + len(list(run)) - 1
        yield [f"{first}-{last}" if last > first else str(first), result]
        first = last + 1


def _events(tables: Tables) -> Table:
    fortune = tables.fortune
    effects = {
        "threat": say("a threat from the wild besieges the centre"),
        "fire": say("one step of an asset, or a utility, is lost"),
        "desertion": say("a unit takes a wound, though never its last"),
        "volunteers": say("a free unit of bare infantry, if the unit cap has room"),
        "settlers": say("the centre's upgrade is {n}% this season", n=tables.building.settlers),
        "windfall": say("{dice} x {rp} RP", dice=fortune.windfall_dice, rp=fortune.windfall),
        "blessing": say("the realm is Blessed"),
    }
    for event, change in fortune.production.items():
        where = say("the whole realm") if event.endswith("weather") else say("one province")
        effects[event] = say("production {change} in {where}", change=_percent(change), where=where)
    faces = (
        say("{event}: {effect}", event=title(event), effect=effects[event])
        if event in effects
        else title(event)
        for event in fortune.events
    )
    return _table(_all_ours(fortune.event_die), ["Event"], _by_face(faces))


def _threats(tables: Tables) -> Table:
    faces = (
        say("{creature} x{n}", creature=title(threat.creature), n=threat.units)
        for threat in tables.fortune.threats
        for _ in range(threat.faces)
    )
    first = _all_ours(tables.fortune.threat_die)
    return _table(first, ["Threat"], _by_face(faces))


def _spells(tables: Tables) -> Table:
    spans = {"week": say("a week"), "weeks": say("GL weeks"), "season": say("a season")}
    rows: list[list[Value]] = [
        [
            spell_name(spell),
            [*row.guilds],
            row.level,
            guilds.price(spell, tables).total,
            spans.get(row.lasts, row.lasts),
            say("yes") if row.public else _NONE,
        ]
        for spell, row in tables.spells.book.items()
    ]
    heads = "Cast by", "Level", "RP", "Lasts", _ours("Seen by all")
    return _table(say("Spell"), heads, rows)


def _ships(tables: Tables) -> Table:
    warship = tables.navy.warship
    fittings = {
        "Transport, capacity": tables.navy.transport.capacity,
        "Warship, MAB": warship.mab,
        "Warship, RAB": warship.rab,
        "Warship, capacity": warship.capacity,
    }
    rows: list[list[Value]] = [
        [name, row.price, row.upkeep, f"{row.least}-{row.most}"] for name, row in fittings.items()
    ]
    return _table(say("For each point"), ("Price", "Upkeep", _ours("Range")), rows)


def _speeds(tables: Tables) -> Table:
    rows: list[list[Value]] = [
        [say("{value} or more", value=band.aquatic), band.hexes] for band in tables.navy.speeds
    ]
    return _table(say("Aquatic value"), ["Hexes sailed a week"], rows)


APPENDIX: dict[str, Callable[[Tables], Table]] = {
    "civilisations": _civilisations,
    "governments": _governments,
    "races": _races,
    "centres": _centres,
    "guilds": _guilds,
    "assets": _assets,
    "utilities": _utilities,
    "fortifications": _fortifications,
    "training": _training,
    "gear": _gear,
    "subtypes": _subtypes,
    "feats": _feats,
    "formations": _formations,
    "creatures": _creatures,
    "events": _events,
    "threats": _threats,
    "spells": _spells,
    "ships": _ships,
    "speeds": _speeds,
}
