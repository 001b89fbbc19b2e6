"""Annexing wild hexes (E-REG-01, E-REG-02, E-R-25).

A claim stands until it is made good or somebody settles the hex, so that a realm far from the hex
learns nothing of what others do there.
"""

from fractions import Fraction

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season, gain, name, only, place
from fiefdom.rules.eden.deeds import Action, Phase, afterwards
from fiefdom.rules.eden.fortune import threats
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.terms import WILD


class LandClaimed(Event):
    realm: str
    hex: Hex
    is_threatened: bool

    def tell(self) -> Text:
        if self.is_threatened:
            return self.filling(say("{realm} can annex {hex} by beating the threat there."))
        cleared = say(
            "Others have cleared {hex} already. {realm} annexes it once a Scout has stayed there "
            "for a whole season."
        )
        return self.filling(cleared)


class BountyWon(Event):
    realm: str
    place: str
    rp: int
    says = say("The threat in {place} is beaten, and {realm} takes {rp} RP in spoils.")


class LandAnnexed(Event):
    realm: str
    hex: Hex
    says = say("{realm} annexes {hex}, which is now Explored and can be settled.")


class AnnexLand(Action, frozen=True):
    """Claim a Wild hex in which a Scout of yours has stood since last season. Its threat appears
    at once and fights whoever is there in week 1, so bring an army. When you have beaten it, the
    hex is Explored. If another realm has cleared the hex, your Scout must stay all season."""

    phrasings = ("annex [land] [in|at] {hex}",)
    rule = "E-REG-01"
    example = "annex 0507"
    phase = Phase.REGENT
    length = "standard"

    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, hex = season.state, self.hex
        if not land.is_wild(state, realm, hex):
            tame = say(
                "Only Wild land can be annexed, and {place} is not.", place=place(season, hex)
            )
            raise Refusal(tame, "E-REALM-26")
        if hex in state.courts[realm].claims:
            claimed = say(
                "Your claim to {hex} stands. Beat its threat or, if it has none, keep a Scout "
                "there for a whole season.",
                hex=hex,
            )
            raise Refusal(claimed, "E-R-25")
        if not has_scouted(state, realm, hex):
            unseen = say("Send a Scout to {hex} first, and annex it the season after.", hex=hex)
            raise Refusal(unseen, self.rule)
        state.courts[realm].claims[hex] = state.turn
        season.remark(say("any threat there attacks in week 1"))
        afterwards(season, lambda: _survey(season, realm, hex))


def has_scouted(state: State, realm: str, hex: Hex) -> bool:
    """Whether a Scout of the realm's has been in the hex ever since last season."""
    units = troops.stationed(state, realm, hex)
    return any(troops.is_scout(state, u) and u.arrived <= state.moment(0) for u in units)


def _survey(season: Season, realm: str, hex: Hex) -> None:
    state = season.state
    if hex not in state.wilds:
        if placed := troops.stationed(state, WILD, hex):
            threats.put_a_price_on(season, hex, placed)
        elif not any(hex in court.explored for court in state.courts.values()):
            threats.rouse(season, hex, _claimants(state, hex))
    claimed = LandClaimed(name(season, realm), hex, _is_threatened(state, hex))
    season.record("E-R-25", claimed, to=only(season, realm))


def _is_threatened(state: State, hex: Hex) -> bool:
    return bool(troops.stationed(state, WILD, hex))


def _present(state: State, hex: Hex) -> list[str]:
    return sorted({unit.owner for unit in troops.in_sight(state, hex)} - {WILD})


def _claimants(state: State, hex: Hex) -> list[str]:
    return [realm for realm in _present(state, hex) if hex in state.courts[realm].claims]


def claim_the_cleared(season: Season) -> None:
    """After each week's battles. Those who hold the hex share the bounty."""
    state = season.state
    for hex in sorted(hex for hex, lair in state.wilds.items() if not lair.is_cleared):
        if _is_threatened(state, hex):
            continue
        lair, victors = state.wilds[hex], _present(state, hex)
        for realm in victors:
            share = times(Fraction(1, len(victors)), say("shared"))
            spoils = gain(
                season, realm, Sum.of(say("Spoils"), plus(lair.bounty, say("bounty")), share)
            )
            won = BountyWon(name(season, realm), place(season, hex), spoils.total)
            season.record("E-SUP-15", won, spoils, to=only(season, realm))
        lair.bounty, lair.is_cleared = 0, True
        for realm in _claimants(state, hex):
            _annex(season, realm, hex, "E-REG-01")


def end_season(season: Season) -> None:
    """Threats heal, and Scouts that stayed all season annex what others have cleared."""
    state = season.state
    for unit in state.troops.of(WILD):
        unit.wounds = 0
    for realm in realms.playing(state):
        for hex in sorted(claims := state.courts[realm].claims):
            if not land.is_wild(state, realm, hex):
                del claims[hex]
            elif has_scouted(state, realm, hex) and not _is_threatened(state, hex):
                _annex(season, realm, hex, "E-REG-02")


def _annex(season: Season, realm: str, hex: Hex, rule: str) -> None:
    state, court = season.state, season.state.courts[realm]
    del court.claims[hex]
    if land.is_wild(state, realm, hex):
        court.explored[hex] = state.turn
        season.record(rule, LandAnnexed(name(season, realm), hex), to=only(season, realm))
