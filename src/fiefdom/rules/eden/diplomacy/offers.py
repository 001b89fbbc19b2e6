"""The orders for pacts that need both regents."""

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import realms
from fiefdom.rules.eden.council import Season, name
from fiefdom.rules.eden.deeds import Action, Length, Phase
from fiefdom.rules.eden.diplomacy import pacts, ties
from fiefdom.rules.eden.diplomacy.pacts import Offer
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.phrases import Amount, RealmId

_GIFTS = "[giving|gift {gift}] [for|asking {gift_asked}] [rp] [rp]"


class _Overture(Action, frozen=True, kw_only=True):
    phase = Phase.PACTS
    length = "standard"
    accepting: bool = False

    def length_in(self, season: Season) -> Length:
        is_free = self.accepting and season.tables.options.only_proposer_spends
        return "free" if is_free else self.length


class OfferPeace(_Overture, frozen=True):
    """End a war, if the other regent gives the same order this season. If not, they hear of your
    offer, and your action is spent."""

    phrasings = (
        "offer|declare|make|propose peace to|with {realm}",
        "{accepting:accept} peace with|from {realm}",
        "offer {realm} peace",
    )
    rule = "E-REG-09"
    example = "offer peace to Mordane"
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        ties.require_another(season, realm, self.realm, self.rule)
        if not realms.are_at_war(season.state, realm, self.realm):
            calm = say("You are not at war with {realm}.", realm=name(season, self.realm))
            raise Refusal(calm, self.rule)
        pacts.make(season, Offer("peace", realm, self.realm, accepts=self.accepting), self.rule)


class OfferAlliance(_Overture, frozen=True):
    """Become allies, if the other regent gives the same order this season. Allies cross each
    other's land and muster each other's race at the usual price. You can name the gift that you
    give, and the one that you insist on; gifts change hands only if the alliance is made."""

    phrasings = (
        f"offer|forge|propose alliance to|with {{realm}} {_GIFTS}",
        f"ally with {{realm}} {_GIFTS}",
        f"{{accepting:accept}} alliance with|from {{realm}} {_GIFTS}",
        f"offer {{realm}} alliance {_GIFTS}",
    )
    rule = "E-REG-17"
    example = "offer alliance to Mordane giving 500 for 300"
    realm: RealmId
    gift: Amount | None = None
    gift_asked: Amount | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        _require_peace(season, realm, self.realm, self.rule)
        if realms.are_friends(season.state, realm, self.realm):
            allied = say("{realm} is your ally already.", realm=name(season, self.realm))
            raise Refusal(allied, self.rule)
        terms = self.gift or 0, self.gift_asked, self.accepting
        pacts.make(season, Offer("alliance", realm, self.realm, *terms), self.rule)


class OfferTreaty(_Overture, frozen=True):
    """Sign a trade treaty, if the other regent gives the same order this season and a road or two
    ports link you. Each pays once for its own provinces, and from next season gains a share of the
    other's production."""

    phrasings = (
        "offer|sign|propose trade treaty|agreement to|with {realm}",
        "trade treaty with {realm}",
        "offer|sign|propose treaty|trade to|with {realm}",
        "{accepting:accept} trade treaty with|from {realm}",
        "offer {realm} trade treaty|agreement",
        "{accepting:accept} treaty|trade with|from {realm}",
    )
    rule = "E-REG-27"
    example = "offer trade treaty to Mordane"
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        _require_peace(season, realm, self.realm, self.rule)
        them = name(season, self.realm)
        if self.realm in season.state.realms[realm].treaties:
            raise Refusal(say("You have a treaty with {realm} already.", realm=them), self.rule)
        if not links.can_trade(season.state, realm, self.realm):
            apart = say("No road or pair of open ports links you with {realm}.", realm=them)
            raise Refusal(apart, self.rule, sure=False)
        pacts.make(season, Offer("treaty", realm, self.realm, accepts=self.accepting), self.rule)


def _require_peace(season: Season, realm: str, other: str, rule: str) -> None:
    ties.require_another(season, realm, other, rule)
    is_at_war = realms.are_at_war(season.state, realm, other)
    if is_at_war and not pacts.has_offered(season, realm, "peace", other):
        raise Refusal(say("Offer {realm} peace first.", realm=name(season, other)), rule)
