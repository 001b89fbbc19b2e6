"""The opening position, made from a set-up (B-R-06)."""

import re
from collections.abc import Collection, Iterable
from typing import get_args

from fiefdom.core import limits
from fiefdom.core.geography import short_titles
from fiefdom.core.orders.names import name_key, proper_name, slug
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import state as game
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.troops import enlist
from fiefdom.rules.borgherre.world.setup import Holding, Province, Regent, Setup, Unit
from fiefdom.rules.borgherre.world.soundness import RESERVED, faults


class _Index:
    """Finds the ids of one kind of thing by name."""

    def __init__(self, what: Text, names: Iterable[str]) -> None:
        self._what = what
        self._ids: dict[str, str] = {}
        self.names: dict[str, str] = {}
        for name in map(proper_name, names):
            if name_key(name) in self._ids:
                twice = say('The {what} "{name}" is listed twice.', what=what, name=name)
                raise Refusal(twice)
            self._ids[name_key(name)] = slug(name)
            self.names[slug(name)] = name
        for id, name in self.names.items():
            for short in short_titles(name):
                self._ids.setdefault(name_key(short), id)

    def __call__(self, name: str) -> str:
        if name_key(name) not in self._ids:
            raise Refusal(unknown(self._what, name, self.names.values()))
        return self._ids[name_key(name)]


def _one_of(known: Collection[str], word: str, what: Text) -> str:
    for spelling in (word, re.sub(r"[ -]", "_", word.strip().lower())):
        if spelling in known:
            return spelling
    raise Refusal(unknown(what, word, known))


def found(setup: Setup, tables: Tables) -> game.State:
    limits.SEATS.check(len(setup.regents))
    limits.PROVINCES.check(len(setup.provinces))
    if not setup.regents:
        raise Refusal(say("It lists provinces, so it must list at least one regent too."))
    state = _Founding(setup, tables).state
    if unsound := faults(state, tables):
        raise Refusal(unsound[0])
    return state


class _Founding:
    """Builds the state in the order that lets each part name the ones before it."""

    def __init__(self, setup: Setup, tables: Tables) -> None:
        self._tables = tables
        self._regent = _Index(say("regent"), (regent.name for regent in setup.regents))
        self._province = _Index(say("province"), (land.name for land in setup.provinces))
        self.state = game.State(turn=setup.turn, order=list(self._regent.names))
        for province in setup.provinces:
            self._survey(province)
        for province in setup.provinces:
            self._draw_borders(province)
        for holding in setup.holdings:
            self._endow(holding)
        homes = self._homes()
        for regent in setup.regents:
            self._enthrone(regent, homes)
        for province in setup.provinces:
            if province.ruler and province.tax != "moderate":
                taxes = self.state.realms[self._regent(province.ruler)].tax
                taxes[self._province(province.name)] = province.tax
        for unit in setup.units:
            self._raise(unit)
        self._link(setup)

    def _survey(self, given: Province) -> None:
        id = self._province(given.name)
        land = self.state.provinces[id] = game.Province(
            self._province.names[id],
            _one_of(self._tables.terrain, given.terrain, say("terrain")),
            given.level,
            None if given.ruler is None else self._regent(given.ruler),
            coastal=given.coastal,
            roads=given.roads,
            castle=game.Castle(given.castle, given.castle) if given.castle else None,
            loyalty=given.loyalty,
            outline=" ".join(given.outline.split()),
        )
        levels = {kind: getattr(given, kind) for kind in get_args(game.HoldingKind)}
        held = {kind: level for kind, level in levels.items() if level is not None}
        if land.ruler:
            for kind, level in held.items():
                self._endow(Holding(id, kind, land.ruler, level))
        elif held or given.tax != "moderate":
            ownerless = say(
                "{province} has no ruler, so it cannot have “{key}”. Name a ruler, or list "
                "holdings with their owners under [[holdings]].",
                province=land.name,
                key=next(iter(held), "tax"),
            )
            raise Refusal(ownerless)

    def _draw_borders(self, given: Province) -> None:
        """It is enough for one side to list a border, a river or a bridge."""
        id, provinces = self._province(given.name), self.state.provinces
        rivers = [self._province(name) for name in given.rivers]
        bridges = {self._province(name): bridge for name, bridge in given.bridges.items()}
        for other in (*map(self._province, given.borders), *rivers, *bridges):
            for near, far in ((provinces[id], other), (provinces[other], id)):
                if far not in near.neighbours:
                    near.neighbours.append(far)
                if other in rivers and far not in near.rivers:
                    near.rivers.append(far)
        for other, bridge in bridges.items():
            provinces[id].bridges[other] = bridge
            provinces[other].bridges.setdefault(id, bridge)

    def _endow(self, given: Holding) -> None:
        walls = given.level if given.fortified is True else int(given.fortified)
        holding = game.Holding(given.kind, self._regent(given.owner), given.level, walls)
        self.state.holdings.setdefault(self._province(given.province), []).append(holding)

    def _homes(self) -> dict[str | None, str]:
        """Each regent's first province or, failing that, where his first holding lies."""
        homes: dict[str | None, str] = {}
        for id, land in self.state.provinces.items():
            homes.setdefault(land.ruler, id)
        for id, held in self.state.holdings.items():
            for holding in held:
                homes.setdefault(holding.owner, id)
        return homes

    def _enthrone(self, given: Regent, homes: dict[str | None, str]) -> None:
        id, state = self._regent(given.name), self.state
        name = self._regent.names[id]
        if id in RESERVED:
            raise Refusal(say('The game itself uses the name "{name}". Choose another.', name=name))
        home = homes.get(id, next(iter(state.provinces)))
        state.regents[id] = game.Regent(name, given.level, list(given.main), given.npc)
        state.realms[id] = game.Realm(
            home if given.location is None else self._province(given.location),
            gb=given.gb,
            rp=given.rp,
            gp=given.gp,
            arcana=given.arcana,
            religion=given.religion,
            ritual_casting=(
                bool(given.rituals) if given.ritual_casting is None else given.ritual_casting
            ),
            rituals=list(dict.fromkeys(given.rituals)),
            lieutenants=[game.Lieutenant(proper_name(each)) for each in given.lieutenants],
        )

    def _raise(self, given: Unit) -> None:
        state, owner = self.state, slug(given.owner or game.OUTLAWS)
        kind = _one_of(self._tables.units, given.kind, say("kind of unit"))
        if given.owner and owner not in (game.OUTLAWS, game.REBELS):
            owner = self._regent(given.owner)
        if given.province is not None:
            province = self._province(given.province)
        elif owner in state.realms:
            province = state.realms[owner].location
        else:
            raise Refusal(say("Units that obey no regent need a province."))
        for n in range(1, given.count + 1):
            unit = state.units[enlist(state, owner, kind, province)]
            unit.hits, unit.garrison = given.hits, given.garrison
            if given.name is not None:
                unit.name = proper_name(f"{given.name} {n}" if given.count > 1 else given.name)

    def _link(self, setup: Setup) -> None:
        state, regent, province = self.state, self._regent, self._province
        for given in setup.routes:
            route = game.Route(regent(given.owner), province(given.origin))
            if given.end is not None:
                route.end, route.partner = province(given.end), regent(given.partner or given.owner)
            elif given.partner is not None:
                raise Refusal(say("A sea route has no partner. Give it an end, or leave that out."))
            state.routes.append(route)
        for line in setup.ley_lines:
            ends = province(line.source), province(line.end)
            state.ley_lines.append(game.LeyLine(regent(line.owner), *ends))
        for one, other in (alliance.regents for alliance in setup.alliances):
            state.treaties.append(game.Treaty("alliance", (regent(one), regent(other))))
        for declared in setup.wars:
            on_the_wilds = slug(declared.defender) == game.OUTLAWS
            defender = game.OUTLAWS if on_the_wilds else regent(declared.defender)
            state.wars.append(game.War(regent(declared.attacker), defender))
        allied = {frozenset(treaty.parties) for treaty in state.treaties}
        for war in state.wars:
            if {war.attacker, war.defender} in allied:
                one, other = regent.names[war.attacker], regent.names[war.defender]
                both = say("{one} and {other} cannot be allies and at war.", one=one, other=other)
                raise Refusal(both)
