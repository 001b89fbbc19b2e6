"""Create Unit Type (E-REG-08)."""

from typing import get_args

from fiefdom.core.events import Event
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden.army import designer, muster
from fiefdom.rules.eden.army.words import Arm, Equipment, Ground, Level, People, Prey, Subtype
from fiefdom.rules.eden.council import Season, name, notes, only
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.phrases import Place, Title

_PARTS = (
    "{training} [{undead:undead}] [{race}] [{troop_type}] [{subtype}] "
    "[with {equipment}] [against {prey}] [in {terrain}] [at {centre}]"
)


class TypeCreated(Event):
    realm: str
    name: str
    design: Words
    scores: Text
    says = say("{realm} can now muster {name}: {design}. {scores}.")


class DesignUnit(Action, frozen=True):
    """Create a type of unit, and buy the first one: at your capital, unless you name another
    garrisoned centre. It takes no action, and you can muster more from next season. After “with”,
    list its weapons, armour, shield, bows and feats. A Slayer adds “against orcs”, and a Terrain
    Fighter “in forest”. Regulars may have one feat, and Elites two."""

    known_as = "Design a unit"
    phrasings = (
        f"design {{name}} as {_PARTS}",
        f"create|design [unit type] {{name}} [as] {_PARTS}",
    )
    rule = "E-REG-08"
    example = 'design "Knights" as elite cavalry with polearms, heavy armour and shield at 0506'
    phase = Phase.REGENT
    name: Title
    training: Level
    race: People | None = None
    troop_type: Arm | None = None
    subtype: Subtype | None = None
    equipment: tuple[Equipment, ...] = ()
    prey: Prey | None = None
    terrain: Ground | None = None
    undead: bool = False
    centre: Place | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        tables, own = season.tables, season.state.realms[realm]
        design = designer.equipped(self._unequipped(own.race), self.equipment, tables)
        designer.vet(design, tables, own.civilisation)
        designer.vet_targets(design)
        require_new_name(season, realm, self.name)
        known = season.state.courts[realm].designs
        if same := sorted(kind for kind in known if known[kind] == design):
            raise Refusal(say("You know that type as {name}. Muster it.", name=same[0]), "E-R-28")
        new = notes(season, muster.Recruiting).new_types.setdefault(realm, [])
        most = tables.army.new_types_a_season
        if tables.options.limit_new_types and len(new) >= most:
            raise Refusal(say("You can create {n} new types a season.", n=most), "E-R-28")
        muster.buy(season, realm, self.name, design, 1, self.centre, self.rule)
        new.append(self.name)
        learn(season, realm, self.name, design, self.rule)

    def _unequipped(self, own_race: str) -> Design:
        return Design(
            self.race or own_race,
            self.training,
            self.troop_type or "infantry",
            subtype=self.subtype,
            terrain=self.terrain,
            prey=self.prey,
            undead=self.undead,
        )


def require_new_name(season: Season, realm: str, kind: str) -> None:
    """So that a muster can mean only one thing."""
    tables = season.tables
    others = (*get_args(muster.Undead), *tables.vocabulary["creature"], "transport", "warship")
    for taken in (*season.state.courts[realm].designs, *others):
        if name_key(taken).removesuffix("s") == name_key(kind).removesuffix("s"):
            raise Refusal(say("The name {name} is taken. Choose another.", name=kind), "E-R-28")


def learn(season: Season, realm: str, kind: str, design: Design, rule: str) -> None:
    season.state.courts[realm].designs[kind] = design
    scores = designer.scores(design, season.tables, season.state.realms[realm].government)
    event = TypeCreated(name(season, realm), kind, designer.described(design), scores)
    season.record(rule, event, to=only(season, realm))
