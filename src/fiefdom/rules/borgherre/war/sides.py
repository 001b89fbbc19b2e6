"""Who has war moves, who stands against whom in a province, and who stands with whom."""

from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.state import State
from fiefdom.rules.borgherre.tables import Tables


def belligerents(state: State, tables: Tables) -> set[str]:
    """The parties to this month's campaigns (B-R-50)."""
    wars = [war for war in state.wars if war.campaigning or tables.options.standing_war]
    return {party for war in wars for party in (war.attacker, war.defender)}


def with_allies(state: State, parties: set[str]) -> set[str]:
    return parties.union(*(realm.allies(state, party) for party in parties))


def has_war_moves(state: State, tables: Tables, regent: str) -> bool:
    return regent in with_allies(state, belligerents(state, tables))


def are_foes(state: State, province: str, one: str, other: str) -> bool:
    """Troops defend an ally's land even against those with whom they are at peace (B-R-107)."""
    if realm.at_war(state, one, other):
        return True
    return not realm.are_friends(state, one, other) and any(
        realm.is_friendly(state, host, province) and realm.is_hostile(state, invader, province)
        for host, invader in ((one, other), (other, one))
    )


def foes_of(state: State, regent: str, province: str) -> list[str]:
    """The units in the field there that would fight his."""
    afield = realm.in_the_field(state, province).items()
    others = [(id, unit.owner) for id, unit in afield if unit.owner != regent]
    return [id for id, owner in others if are_foes(state, province, regent, owner)]


def side(state: State, province: str, leader: str, enemy: str) -> list[str]:
    """A leader's units in the field, and those of his allies who are not the enemy's too."""
    friends = {leader} | (set(realm.allies(state, leader)) - with_allies(state, {enemy}))
    return [id for id, u in realm.in_the_field(state, province).items() if u.owner in friends]
