"""What can befall a centre or a fortification: founding, decline, ruin and a new owner."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season, name, place
from fiefdom.rules.eden.state import Centre, State, Works
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES, title
from fiefdom.rules.eden.tidings import CapitalMoved, CentreShrank, RealmFell


def found(state: State, centre: Centre) -> Centre:
    state.works[centre.hex] = Works()
    return state.provinces.add(centre)


def shrink(season: Season, centre: Centre, steps: int, rule: str) -> None:
    """Pushed below the smallest size, it is lost (E-R-22). So is a port that it no longer has the
    size for (E-RLM-03)."""
    ladder = CAMP_SIZES if centre.is_camp else FIXED_SIZES
    rung = ladder.index(centre.size) - steps
    owner, where = name(season, centre.owner), place(season, centre.hex)
    if rung < 0:
        season.record(rule, CentreShrank(owner, where, ""))
        destroy(season, centre)
        return
    centre.size = ladder[rung]
    loses_port = centre.port and not land.is_at_least(centre, season.tables.building.port.needs)
    centre.port &= not loses_port
    season.record(rule, CentreShrank(owner, where, title(centre.size), loses_port))


def destroy(season: Season, centre: Centre) -> None:
    """Roads and fortifications stay, and the hex is Explored for its last owner (E-R-39)."""
    state = season.state
    state.provinces.remove(centre)
    del state.works[centre.hex]
    state.sieges.pop(centre.hex, None)
    state.courts[centre.owner].explored.setdefault(centre.hex, state.turn)
    _after_losing(season, centre.owner, centre.hex)


def hand_over(season: Season, centre: Centre, realm: str) -> None:
    """With its improvements and fortifications. It keeps its race (E-SUP-35)."""
    state, loser = season.state, centre.owner
    state.provinces.hand_over(centre, realm)
    centre.occupiers = []
    state.sieges.pop(centre.hex, None)
    for fort in state.forts.get(centre.hex, ()):
        fort.owner = realm
    state.realms[realm].capital = state.realms[realm].capital or centre.hex
    _after_losing(season, loser, centre.hex)


def _after_losing(season: Season, loser: str, hex: Hex) -> None:
    state, realm = season.state, season.state.realms[loser]
    if realm.capital != hex:
        return
    if left := realms.centres_of(state, loser):
        seat = max(left, key=lambda centre: land.multiplier(centre.size, season.tables))
        realm.capital = seat.hex
        season.record("E-SUP-35", CapitalMoved(realm.name, place(season, seat.hex)))
    else:
        # Its troops scatter when the season ends, since a rule may still have them in hand.
        realm.capital, realm.is_out = None, True
        season.record("E-SUP-35", RealmFell(realm.name))


def bury_the_fallen(state: State) -> None:
    """A realm that is out keeps its treasury, and nothing on the map or with other realms."""
    for id, realm in state.realms.items():
        if realm.is_out and realm.capital:
            realm.is_out = False  # its last army took a centre
        elif realm.is_out:
            _bury(state, id)


def _bury(state: State, id: str) -> None:
    realm, court = state.realms[id], state.courts[id]
    for unit in state.troops.of(id):
        troops.remove(state, unit)
    for ship in state.shipping.of(id):
        state.shipping.remove(ship)
    for other in (state.realms[other] for other in {*realm.allies, *realm.wars, *realm.treaties}):
        other.allies = [ally for ally in other.allies if ally != id]
        other.wars.pop(id, None)
        other.treaties.pop(id, None)
    realm.allies, realm.wars, realm.treaties = [], {}, {}
    court.formations, court.admiralty.fleets, court.projects, court.claims = {}, {}, [], {}
