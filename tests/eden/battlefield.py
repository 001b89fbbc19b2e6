"""Two or more forces face to face in 0606, which nobody governs unless a test says so."""

import json

from fiefdom.rules.eden.battle.report import BattleTold
from tests.eden.table import Table

CAPITALS = {"Avalon": "0204", "Brule": "1009", "Corin": "0211"}
GOR = {"hex": "0606", "owner": "Brule", "name": "Gor", "size": "village"}
MISSES = [10, 10, 1, 1]
"""A round of one against one in which nothing happens."""


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def unit(owner, name, **design):
    return {"owner": owner, "name": name, "hex": "0606"} | design


def spears(**design):
    return unit("Avalon", "Spears", **design)


def axes(**design):
    return unit("Brule", "Axes", **design)


class Battlefield(Table):
    def __init__(self, *units, centre=None, ground="P", realms=None, **options):
        listed = [
            {"name": name, "capital": capital, "army": False, "bank": 50_000}
            | (realms or {}).get(name, {})
            for name, capital in CAPITALS.items()
        ]
        rows = ["P" * 12] * 5 + [f"PPPPP{ground}PPPPPP"] + ["P" * 12] * 6
        setup = {"map": "\n".join(rows), "realms": listed, "units": list(units)}
        setup["centres"] = [centre] if centre else []
        super().__init__("\n".join(f"{k} = {_toml(v)}" for k, v in setup.items()), **options)

    def enchant(self, spell, caster, **more):
        self.edit({"enchantments.0606": [{"spell": spell, "caster": caster, "ends": 13} | more]})

    def form(self, realm, kind, *, named=False):
        """All the realm's units become one formation."""
        changes = {f"units.{each.id}.formation": "host" for each in self.state.troops.of(realm)}
        formation = {"kind": kind, "name": "Host", "is_named": named}
        self.edit({f"courts.{realm}.formations": {"host": formation}} | changes)

    def fight(self, dice=None):
        self.step(dice)
        return self.battle

    @property
    def battle(self):
        return self.events(BattleTold)[0]

    def scores(self, realm="Avalon"):
        """Melee, Missile, Defense, Morale and Command of the realm's first rank."""
        rank = next(rank for rank in self.battle.ranks if rank.realm == realm)
        return rank.melee, rank.missile, rank.defense, rank.morale, rank.command

    def tolls(self, number, what="wounds"):
        """What each side suffered in a round, attackers first."""
        round = next(round for round in self.battle.rounds if round.number == number)
        return [getattr(toll, what) for toll in round.tolls]
