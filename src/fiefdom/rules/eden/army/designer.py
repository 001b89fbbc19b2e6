"""Legal designs (E-R-47), and how they are put into words."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Civilisation, Government, title

Fault = tuple[Text, str]

_LIMITED_BY_TRAINING = {
    "combat_engineers": "E-UNIT-19",
    "combat_medics": "E-UNIT-20",
    "mercenary": "E-UNIT-23",
    "penal": "E-UNIT-24",
    "unbreakable": "E-UNIT-30",
}


def bare(state: State, tables: Tables, realm: str) -> tuple[str, Design]:
    """The name and design of bare infantry of the lowest training that the realm has."""
    own = state.realms[realm]
    is_warlike = tables.civilisations[own.civilisation].warlike
    return "Levy", Design(own.race, "regular" if is_warlike else "irregular")


def equipped(design: Design, equipment: Sequence[str], tables: Tables) -> Design:
    """With the weapons, armour and feats of a list."""
    units = tables.units
    weapons = [item for item in equipment if item in units.weapons]
    armour = [kind for kind in units.armour if f"{kind}_armour" in equipment]
    if len(set(weapons)) > 1 or len(armour) > 1:
        raise Refusal(say("Choose one kind of melee weapon and one of armour."), "E-UNIT-03")
    return structs.replace(
        design,
        weapon=weapons[0] if weapons else design.weapon,
        armour=armour[0] if armour else design.armour,
        shield=design.shield or "shield" in equipment,
        bows=design.bows or "bows" in equipment,
        feats=tuple(sorted({*design.feats, *(item for item in equipment if item in units.feats)})),
    )


@remembered
def vet(design: Design, tables: Tables, civilisation: Civilisation) -> None:
    """Refuses a design that no realm of this civilisation could field."""
    if design.is_monster:
        return
    for reason, rule in (
        *_training_faults(design, tables, civilisation),
        *_subtype_faults(design, tables, civilisation),
        *_feat_faults(design, tables),
    ):
        raise Refusal(reason, rule)


def vet_targets(design: Design) -> None:
    """A Slayer names its prey and a Terrain Fighter its terrain. No others do."""
    if (design.subtype == "slayer") != bool(design.prey):
        prey = say("A Slayer, and no other, names its prey: “against orcs” or “against creatures”.")
        raise Refusal(prey, "E-SUP-28")
    if ("terrain_fighter" in design.feats) != bool(design.terrain):
        terrain = say("A Terrain Fighter, and no other, names its terrain: “in forest”.")
        raise Refusal(terrain, "E-UNIT-32")


def _training_faults(design: Design, tables: Tables, civilisation: Civilisation) -> Iterator[Fault]:
    is_irregular = design.training == "irregular"
    if design.undead and not is_irregular:
        yield say("Undead are always Irregular."), "E-IMP-06"
    if is_irregular and not design.undead and tables.civilisations[civilisation].warlike:
        yield say("A {kind} realm has no Irregulars.", kind=title(civilisation)), "E-UNIT-04"
    parts = [(design.subtype, tables.units.subtypes[design.subtype])] if design.subtype else []
    for key, part in [*parts, *((feat, tables.units.feats[feat]) for feat in design.feats)]:
        if part.training and design.training not in part.training:
            levels: list[Words] = [*map(title, part.training)]
            reason = say("{part} is only for {levels} units.", part=title(key), levels=levels)
            yield reason, _LIMITED_BY_TRAINING.get(key, "E-R-47")


def _subtype_faults(design: Design, tables: Tables, civilisation: Civilisation) -> Iterator[Fault]:
    is_light = design.armour in tables.army.light_armour
    match design.subtype:
        case "archers" if not design.bows:
            yield say("Archers must have bows."), "E-UNIT-17"
        case "artillery" if design.type != "infantry":
            yield say("Artillery is infantry."), "E-UNIT-18"
        case "artillery" if not is_light or design.weapon not in tables.army.light_weapons:
            yield say("Artillery has light armour at most, and no polearms."), "E-UNIT-18"
        case "scout" if civilisation != "nomadic":
            if not is_light or design.type not in ("infantry", "cavalry"):
                yield say("Scouts are infantry or cavalry, in light armour or none."), "E-UNIT-26"


def _feat_faults(design: Design, tables: Tables) -> Iterator[Fault]:
    units = tables.units
    most = units.training[design.training].feats
    most += units.subtypes[design.subtype].feats if design.subtype else 0
    if len(design.feats) > most:
        one, many = (
            "Such {level} units may have {n} feat.",
            "Such {level} units may have {n} feats.",
        )
        yield plural(one, many, most, level=title(design.training)), "E-UNIT-27"
    if "mount_attack" in design.feats and not design.is_mounted:
        yield say("Mount Attack needs cavalry or aerial cavalry."), "E-UNIT-29"
    if "shield_wall" in design.feats and not (design.type == "infantry" and design.shield):
        yield say("Shield Wall needs infantry with shields."), "E-UNIT-31"


def described(design: Design) -> Words:
    """Such as "elite human cavalry with polearms, heavy armour and shield"."""
    if design.is_monster:
        return _spaced(design.creature or "special unit")
    words = [design.training, "undead" if design.undead else design.race, design.type]
    kind = _spaced(" ".join(words))
    if design.subtype:
        prey = f" of {_spaced(design.prey)} foes" if design.prey else ""
        kind += f" ({title(design.subtype)}{prey})"
    kit: list[Words] = [*_kit(design)]
    return say("{kind} with {kit}", kind=kind, kit=kit) if kit else kind


def _kit(design: Design) -> Iterator[str]:
    if design.weapon != "regular":
        yield "improvised weapons" if design.weapon == "improvised" else _spaced(design.weapon)
    if design.bows:
        yield "bows"
    if design.armour != "none":
        yield f"{_spaced(design.armour)} armour"
    if design.shield:
        yield "shield"
    for feat in design.feats:
        yield title(feat) + (
            f" ({design.terrain})" if feat == "terrain_fighter" and design.terrain else ""
        )


def _spaced(key: str) -> str:
    return key.replace("_", " ")


@remembered
def scores(design: Design, tables: Tables, government: Government) -> Text:
    """In one line. Missile is left out for a unit that cannot shoot (E-UNIT-13)."""
    own = profile(design, tables)
    return say(
        "Melee {melee}, {missile}Defense {defense}, Wounds {wounds}, Morale {morale}, "
        "Command {command}, {mp} MP",
        melee=f"{own.melee:+}",
        missile=say("Missile {bonus}, ", bonus=f"{own.missile:+}") if own.shoots else "",
        defense=own.defense,
        wounds=own.wounds,
        morale=f"{own.morale:+}",
        command=f"{own.command + tables.governments[government].command:+}",
        mp=own.mp,
    )
