"""What a regent can do without the other's consent: declare war, and end a pact."""

from functools import partial

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import realms, troops
from fiefdom.rules.eden.army import designer, muster
from fiefdom.rules.eden.council import Season, gain, name, only
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.diplomacy import ties
from fiefdom.rules.eden.economy import income
from fiefdom.rules.eden.phrases import RealmId
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tidings import AllianceBroken, TreatyEnded, WarDeclared


class WarChestFilled(Event):
    realm: str
    rp: int
    says = say("The call to arms brings {realm} its production again: {rp} RP.")


class LevyRaised(Event):
    realm: str
    units: list[Words]
    says = say("The nobles of {realm} answer the call with {units}.")


class DeclareWar(Action, frozen=True):
    """War lets both sides assault each other's centres, and ends any trade treaty. Once a season it
    brings you your provinces' production again, and a Noble realm a free unit in every garrisoned
    centre. An alliance must be broken first."""

    phrasings = ("declare war on|against|upon {realm}", "declare war {realm}")
    rule = "E-REG-10"
    example = "declare war on Mordane"
    phase = Phase.PACTS
    length = "standard"
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        state, foe = season.state, self.realm
        ties.require_another(season, realm, foe, self.rule)
        us, them = name(season, realm), name(season, foe)
        if realms.are_at_war(state, realm, foe):
            raise Refusal(say("You are at war with {realm} already.", realm=them), self.rule)
        if realms.are_friends(state, realm, foe):
            allied = say("Break your alliance with {realm} first.", realm=them)
            raise Refusal(allied, "E-R-19", sure=False)
        is_rewarded, had_treaty = _earns_bonus(season, realm), foe in state.realms[realm].treaties
        ties.declare(season, realm, foe, self.rule, partial(_begin_war, state, realm, foe))
        season.record(self.rule, WarDeclared(us, them))
        if had_treaty:
            season.record("E-R-11", TreatyEnded(us, them))
        if is_rewarded:
            _fill_war_chest(season, realm)
            if state.realms[realm].government == "noble":
                _raise_levy(season, realm)


class BreakAlliance(Action, frozen=True):
    """End an alliance as the season opens. From then on your units and theirs fight where they
    meet."""

    phrasings = ("break|end alliance with {realm}",)
    rule = "E-REG-18"
    example = "break alliance with Mordane"
    phase = Phase.OPENING
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        state, them = season.state, name(season, self.realm)
        if self.realm not in state.realms[realm].allies:
            raise Refusal(say("{realm} is not your ally.", realm=them), self.rule)
        ties.declare(season, realm, self.realm, self.rule, partial(_part, state, realm, self.realm))
        season.record(self.rule, AllianceBroken(name(season, realm), them))


class EndTreaty(Action, frozen=True):
    """End a trade treaty, after it has paid for this season."""

    phrasings = (
        "end|break|cancel trade treaty with {realm}",
        "end|break|cancel treaty with {realm}",
    )
    rule = "E-R-11"
    example = "end trade treaty with Mordane"
    phase = Phase.PACTS
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        state, them = season.state, name(season, self.realm)
        if self.realm not in state.realms[realm].treaties:
            raise Refusal(say("You have no trade treaty with {realm}.", realm=them), self.rule)
        end = partial(ties.end_treaty, state, realm, self.realm)
        ties.declare(season, realm, self.realm, self.rule, end)
        season.record(self.rule, TreatyEnded(name(season, realm), them))


def _begin_war(state: State, one: str, other: str) -> None:
    state.realms[one].wars[other] = state.realms[other].wars[one] = state.turn
    ties.end_treaty(state, one, other)


def _part(state: State, one: str, other: str) -> None:
    for realm in (state.realms[one], state.realms[other]):
        realm.allies = [ally for ally in realm.allies if ally not in (one, other)]


def _earns_bonus(season: Season, realm: str) -> bool:
    """E-R-10."""
    state, is_guarded = season.state, season.tables.options.guarded_war_bonus
    if is_guarded and state.realms[realm].wars:
        return False
    last = state.courts[realm].dates.get("war_bonus")
    pause = season.tables.diplomacy.war_bonus_pause if is_guarded else 0
    return last is None or state.turn - last > pause


def _fill_war_chest(season: Season, realm: str) -> None:
    state = season.state
    state.courts[realm].dates["war_bonus"] = state.turn
    if season.is_rehearsal:  # a check makes no collection
        produced = sum(r.amount.total for r in income.from_provinces(state, season.tables, realm))
    else:
        produced = income.produced_by(state, realm)
    bonus = gain(season, realm, Sum.of(say("War bonus"), plus(produced, say("production"))))
    event = WarChestFilled(name(season, realm), produced)
    season.record("E-REG-11", event, bonus, to=only(season, realm))
    season.remark(say("brings about {n} RP", n=produced))


def _raise_levy(season: Season, realm: str) -> None:
    """Whatever the season and the unit cap (E-R-27)."""
    kind, design = designer.bare(season.state, season.tables, realm)
    seats = (
        centre.hex for centre in realms.centres_of(season.state, realm) if centre.is_garrisoned
    )
    if units := [muster.call_up(season, realm, kind, design, hex) for hex in seats]:
        event = LevyRaised(name(season, realm), troops.described(units))
        season.record("E-REALM-19", event, to=only(season, realm))
        season.remark(say("the nobles raise {units}", units=event.units))
