"""What a won battle is fought for: land, a structure, loot, or the enemy's ruin."""

from fractions import Fraction

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, at_most, figure, plus, rolled
from fiefdom.core.text import Text, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.battles import DIE, array, require_enemy, wins
from fiefdom.rules.crown.court import Court, Deed, earn, name, spend
from fiefdom.rules.crown.estates import move_parcels, pass_burdens
from fiefdom.rules.crown.kingdoms import annex_if_landless
from fiefdom.rules.crown.phrases import PlayerId, ProvinceId, SiteId, Troops
from fiefdom.rules.crown.state import Site


class LandTaken(Event):
    attacker: str
    loser: str
    parcels: int
    province: str

    def tell(self) -> Text:
        taken = say("{attacker} takes {land} in {province} from {loser}.")
        return self.filling(taken, land=realm.parcels(self.parcels))


class Attack(Deed, frozen=True):
    """Take 1d6 parcels of open land, once a step in each province. Name the holder if more than
    one enemy has land there."""

    phrasings = (
        "attack|invade|conquer {province} [held by {holder}] [with {units}]",
        "attack {holder} in|at {province} [with {units}]",
    )
    rule = "C-CAP-01"
    example = "attack Northmarch with the Royal Army"
    province: ProvinceId
    holder: PlayerId | None = None
    units: Troops = ()

    def carry_out(self, step: Court, actor: str) -> None:
        state, place = step.state, step.state.provinces[self.province]
        attack = array(step, actor, self.units, self.province)
        holder = self.holder or self._only_holder(step, actor)
        require_enemy(step, actor, holder)
        if not place.parcels.get(holder):
            raise self._no_open_land(step)
        pacifying = "pacifying", actor, self.province
        if pacifying in step.memo:
            reason = say(
                "You are still pacifying the land just taken in {place}. Wait for the next step.",
                place=place.name,
            )
            raise Refusal(reason, "C-R-42", sure=False)
        loser = name(step, holder)
        aim = say("marches on the land of {holder} in {place}", holder=loser, place=place.name)
        with step.scene(say("The attack on {place}", place=place.name)):
            if not wins(step, attack, self.province, [holder], aim):
                return
            step.memo[pacifying] = True
            roll = step.roll(DIE, actor, f"land/{self.province}", say("the land die"))
            open_land = at_most(place.parcels.get(holder, 0), say("of open land left"))
            taken = Sum.of(say("Parcels"), rolled(roll), open_land)
            move_parcels(place, holder, actor, taken.total)
            pass_burdens(step, holder, actor)
            took = LandTaken(name(step, actor), loser, taken.total, place.name)
            step.record(self.rule, took, taken)
            annex_if_landless(step, realm.realm_of(state, holder), actor)

    def _only_holder(self, step: Court, actor: str) -> str:
        state = step.state
        own = realm.realm_of(state, actor)
        holders = [id for id, n in state.provinces[self.province].parcels.items() if n]
        others = [id for id in holders if id != actor]
        enemies = [id for id in others if not own or realm.realm_of(state, id) != own] or others
        if not enemies:
            raise self._no_open_land(step)
        if len(enemies) > 1:
            reason = say(
                "{holders} hold land there. Add “held by” and one of their names.",
                holders=realm.names_of(state, enemies),
            )
            raise Refusal(reason, self.rule)
        return enemies[0]

    def _no_open_land(self, step: Court) -> Refusal:
        reason = say(
            "There is no such open land in {place}. Capture a town, market or port, "
            "or fight the troops there.",
            place=step.state.provinces[self.province].name,
        )
        return Refusal(reason, "C-CAP-02", sure=False)


def _standing_site(step: Court, id: str, rule: str) -> tuple[Site, str]:
    site = step.state.sites[id]
    if site.province is None:
        raise Refusal(say("{site} lies in no province.", site=site.name), rule)
    return site, site.province


class SiteTaken(Event):
    attacker: str
    site: str
    parcels: int
    before: Fraction
    after: Fraction

    def tell(self) -> Text:
        taken = say(
            "{attacker} takes {site} and {land} under it. "
            "Looting cuts its revenue from {old} to {new}."
        )
        land = realm.parcels(self.parcels)
        return self.filling(taken, land=land, old=figure(self.before), new=figure(self.after))


class Capture(Deed, frozen=True):
    """Take a town, market or port with the land under it. Looting lowers its revenue."""

    phrasings = ("capture|attack|seize {site} [with {units}]",)
    rule = "C-CAP-03"
    example = "capture Saltmouth with my guard"
    site: SiteId
    units: Troops = ()

    def carry_out(self, step: Court, actor: str) -> None:
        site, province = _standing_site(step, self.site, "C-CAP-02")
        if site.kind == "revenue":
            reason = say("Only towns, markets and ports can be taken. Raid it instead.")
            raise Refusal(reason, "C-CAP-02")
        attack = array(step, actor, self.units, province)
        owners = [id for id in dict.fromkeys((site.owner, site.landlord)) if id != actor]
        if not owners:
            raise Refusal(say("{site} is yours already.", site=site.name), self.rule, sure=False)
        for owner in owners:
            require_enemy(step, actor, owner)
        with step.scene(say("The storming of {site}", site=site.name)):
            if not wins(step, attack, province, owners, say("storms {site}", site=site.name)):
                return
            before, lost_by = site.revenue, realm.realm_of(step.state, site.landlord)
            site.revenue *= 1 - Fraction(step.tables.battles.looting_percent, 100)
            site.owner = site.landlord = actor
            for owner in owners:
                pass_burdens(step, owner, actor)
            taken = SiteTaken(name(step, actor), site.name, site.parcels, before, site.revenue)
            step.record("C-CAP-04" if site.kind == "town" else self.rule, taken)
            annex_if_landless(step, lost_by, actor)


class Raided(Event):
    raider: str
    site: str
    victim: str
    loot: int

    def tell(self) -> Text:
        if not self.loot:
            return self.filling(say("{raider} finds nothing left to steal in {site}."))
        stolen = say("{raider} rides from {site} with {ducats} stolen from {victim}.")
        return self.filling(stolen, ducats=realm.ducats(self.loot))


class Raid(Deed, frozen=True):
    """Steal 1d6 ducats from the owner of a taxable structure."""

    phrasings = ("raid {site} [with {units}]",)
    rule = "C-RAID-01"
    example = "raid Saltmouth"
    site: SiteId
    units: Troops = ()

    def carry_out(self, step: Court, actor: str) -> None:
        site, province = _standing_site(step, self.site, self.rule)
        attack = array(step, actor, self.units, province)
        require_enemy(step, actor, site.owner)
        with step.scene(say("The raid on {site}", site=site.name)):
            if wins(step, attack, province, [site.owner], say("raids {site}", site=site.name)):
                self._steal(step, actor, site)

    def _steal(self, step: Court, raider: str, site: Site) -> None:
        victim, treasury = site.owner, step.state.treasuries[site.owner]
        roll = step.roll(DIE, raider, f"loot/{self.site}", say("the loot die"))
        to_come = realm.revenue(step.state, step.tables, victim, less_debt=True).total
        all_there_is = at_most(treasury.ducats + to_come, say("in coin and coming revenue"))
        loot = Sum.of(say("Loot"), rolled(roll), all_there_is)
        coin = min(loot.total, treasury.ducats)
        treasury.debt += loot.total - coin
        lost = Sum.of(
            say("From the treasury"),
            plus(loot.total, say("stolen")),
            plus(coin - loot.total, say("out of next year's revenue")),
        )
        raided = Raided(name(step, raider), site.name, name(step, victim), loot.total)
        # The rule is cited in public, so it must not tell that a hidden treasury ran dry.
        seen = loot.total if step.tables.secrets.hide_treasuries else coin
        rule = "C-RAID-02" if seen == roll.total else "C-RAID-03"
        step.record(rule, raided, earn(step, raider, loot), spend(step, victim, lost))


class Fight(Deed, frozen=True):
    """Give battle to troops, such as rioters, for no prize but their losses."""

    phrasings = ("fight {enemy} in|at {province} [with {units}]",)
    rule = "C-R-36"
    example = "fight the Rioters of Heartland in Heartland"
    enemy: PlayerId
    province: ProvinceId
    units: Troops = ()

    def carry_out(self, step: Court, actor: str) -> None:
        place, enemy = step.state.provinces[self.province].name, name(step, self.enemy)
        attack = array(step, actor, self.units, self.province)
        require_enemy(step, actor, self.enemy)
        if not realm.troops_of(step.state, self.enemy, self.province):
            reason = say("No troops of {enemy} are in {place}.", enemy=enemy, place=place)
            raise Refusal(reason, self.rule, sure=False)
        aim = say("offers battle to {enemy} in {place}", enemy=enemy, place=place)
        with step.scene(say("The battle of {place}", place=place)):
            wins(step, attack, self.province, [self.enemy], aim)
