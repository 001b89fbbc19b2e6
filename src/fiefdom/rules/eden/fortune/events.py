"""Random events (E-SUP-14). All hear what befell a realm, but not what it cost or brought."""

from typing import Final, NamedTuple

from fiefdom.core.dice import Lots
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, Working, rolled, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import realms, troops
from fiefdom.rules.eden.army import designer, limits
from fiefdom.rules.eden.council import Season, gain, name, only, place, realm_roll
from fiefdom.rules.eden.fortune import blessings, threats
from fiefdom.rules.eden.state import Centre, Influence
from fiefdom.rules.eden.terms import title
from fiefdom.rules.eden.tidings import Befell, Happening

_RULE: Final = "E-SUP-14"
_LOCAL: Final = ("plague", "threat", "bandits", "fire", "rich_find", "settlers")
"""Those whose province everybody hears of."""


class SeasonUneventful(Event):
    realm: str
    says = say("Nothing out of the ordinary befalls {realm}.")


class FortuneFelt(Event):
    outcome: Text
    says = say("{outcome}")


class _Fate(NamedTuple):
    """One realm's event, and the province drawn for it."""

    season: Season
    realm: str
    centre: Centre
    lots: Lots

    @property
    def place(self) -> str:
        return place(self.season, self.centre.hex)

    def tell(self, outcome: Text, *workings: Working) -> None:
        self.season.record(_RULE, FortuneFelt(outcome), *workings, to=only(self.season, self.realm))


def roll_for_all(season: Season) -> None:
    if season.state.turn == 1 or season.tables.options.no_random_events:
        return
    for realm in season.in_play(realms.playing(season.state)):
        _roll_for(season, realm)


def _roll_for(season: Season, realm: str) -> None:
    state, figures = season.state, season.tables.fortune
    who, to = name(season, realm), only(season, realm)
    die = realm_roll(season, realm, "event", figures.event_die, "season", to=to)
    roll = Sum.of(say("Event"), die, to=to)
    happening = figures.event_on(roll.total)
    if happening is None:
        season.record(_RULE, SeasonUneventful(who), roll, to=to)
        return
    lots = season.lots(realm, "event/lots", say("Where it falls"), to=to)
    fate = _Fate(season, realm, lots.pick(state.provinces.of(realm)), lots)
    befell = Befell(who, happening, fate.place if happening in _LOCAL else "")
    season.record(_RULE, befell, roll, lots.roll)
    _befall(fate, happening)


def _befall(fate: _Fate, happening: Happening) -> None:
    season, hex = fate.season, fate.centre.hex
    match happening:
        case "threat":
            threats.rouse(season, hex, [fate.realm])
        case "fire":
            _burn(fate)
        case "desertion":
            _desert(fate)
        case "volunteers":
            _volunteer(fate)
        case "settlers":
            season.state.works[hex].dates["settlers"] = season.state.turn
            fate.tell(say("Upgrading {place} is cheaper this season.", place=fate.place))
        case "windfall":
            _enrich(fate)
        case "blessing":
            blessings.bless(season, fate.realm)
        case _:
            _change_production(fate, happening)


def _change_production(fate: _Fate, happening: Happening) -> None:
    state, percent = fate.season.state, fate.season.tables.fortune.production.get(happening, 0)
    is_local = happening in _LOCAL
    for centre in [fate.centre] if is_local else state.provinces.of(fate.realm):
        state.works[centre.hex].influences.append(Influence(title(happening).lower(), percent))
    where = fate.place if is_local else say("every province")
    change = f"{percent:+}%"
    fate.tell(say("Production is {change} in {where} this season.", change=change, where=where))


def _burn(fate: _Fate) -> None:
    works = fate.season.state.works[fate.centre.hex]
    standing = sorted([*works.assets, *works.utilities])
    if not standing:
        fate.tell(say("The fire finds no asset or utility to burn."))
        return
    lost = fate.lots.pick(standing)
    if works.assets.get(lost, 0) > 1:
        works.assets[lost] -= 1
        fate.tell(say("The fire takes one step of the {asset}.", asset=title(lost)))
        return
    if works.assets.pop(lost, None) is None:
        works.utilities.remove(lost)
    fate.tell(say("The fire destroys the {improvement}.", improvement=title(lost)))


def _desert(fate: _Fate) -> None:
    units = fate.season.state.troops.of(fate.realm)
    hale = [unit for unit in units if troops.wounds_left(unit, fate.season.tables) > 1]
    if not hale:
        fate.tell(say("No unit is the weaker for it."))
        return
    unit = fate.lots.pick(hale)
    unit.wounds += 1
    fate.tell(say("{unit} takes a wound.", unit=unit.name))


def _volunteer(fate: _Fate) -> None:
    state, tables = fate.season.state, fate.season.tables
    kind, design = designer.bare(state, tables, fate.realm)
    if limits.room(state, tables, fate.realm, design) < 1:
        fate.tell(say("The realm is at its unit cap, and sends them home."))
        return
    unit = troops.enlist(state, fate.realm, kind, design, fate.centre.hex)
    fate.tell(say("They form {unit}, in {place}.", unit=unit.name, place=fate.place))


def _enrich(fate: _Fate) -> None:
    season, realm, figures = fate.season, fate.realm, fate.season.tables.fortune
    to = only(season, realm)
    die = season.roll(figures.windfall_dice, realm, "windfall", say("the windfall"), to=to)
    rp = gain(
        season, realm, Sum.of(say("Windfall"), rolled(die), times(figures.windfall, say("RP")))
    )
    fate.tell(say("It brings {rp} RP.", rp=rp.total), rp)
