"""Founding a kingdom, and annexing one."""

from collections import Counter
from functools import partial

from fiefdom.core.events import Event
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.alliances import act_together
from fiefdom.rules.crown.court import Court, Deed, ask, name
from fiefdom.rules.crown.estates import pass_estate, pass_royal_army
from fiefdom.rules.crown.naming import claim
from fiefdom.rules.crown.phrases import PlayerId, ProvinceId, Title
from fiefdom.rules.crown.state import Kingdom, State


class KingdomFounded(Event):
    founders: list[Words]
    kingdom: str
    capital: str
    king: str
    votes: int

    def tell(self) -> Text:
        if len(self.founders) == 1:
            return self.filling(say("{king} founds {kingdom} in {capital}, and takes its crown."))
        founded = say(
            "{founders} found {kingdom} in {capital}, and crown {king} by {votes} of {cast} votes."
        )
        return self.filling(founded, cast=len(self.founders))


class FoundKingdom(Deed, frozen=True):
    """An independent founds a kingdom with those of his independent allies who will join.

    Each founder votes for its king. You vote for yourself unless you name another.
    """

    known_as = "Found a kingdom"
    phrasings = ("found|declare [new] kingdom [named|called] {name} in {province} [under {king}]",)
    rule = "C-KING-01"
    example = 'found kingdom "The Free Marches" in Northmarch'
    unsettling = True
    name: Title
    province: ProvinceId
    king: PlayerId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, id = step.state, slug(self.name)
        taken = [word for id, kingdom in state.kingdoms.items() for word in (id, kingdom.name)]
        claim(self.name, id, set(map(name_key, taken)))
        if state.players[actor].rank != "independent":
            raise Refusal(say("Only an independent can found a kingdom."), self.rule, sure=False)
        allies = [a for a in realm.allies(state, actor) if state.players[a].rank == "independent"]
        invited, nominee = [actor, *allies], self.king or actor
        self._require_land(step, invited)
        if nominee not in invited:
            reason = say("The king must be you or one of your independent allies.")
            raise Refusal(reason, "C-KING-02", sure=False)
        cast = step.together([partial(self._vote, step, ally, invited, nominee) for ally in allies])
        votes = {id: vote for id, vote in zip(invited, [nominee, *cast], strict=True) if vote}
        founders = list(votes)
        self._require_land(step, founders)
        tally = Counter(votes.values())
        # C-R-23. The proposer is listed first, and so wins the last tie.
        king = max(founders, key=lambda id: (tally[id], realm.parcels_of(state, id)))
        state.kingdoms[id] = Kingdom(self.name, king, self.province)
        for founder in founders:
            player = state.players[founder]
            player.kingdom, player.rank, player.home, player.favour = id, "noble", self.province, 0
        with step.scene(say("A new crown")):
            act_together(step, founders)
            capital = state.provinces[self.province].name
            who = realm.names_of(state, founders)
            founded = KingdomFounded(who, self.name, capital, name(step, king), tally[king])
            step.record(self.rule, founded)

    def _require_land(self, step: Court, founders: list[str]) -> None:
        state, needed = step.state, step.tables.coups.parcels_for_a_kingdom
        held = sum(realm.parcels_in(state, founder, self.province) for founder in founders)
        if held < needed:
            reason = say(
                "A kingdom needs {needed} in one province, and its founders own {held} in {place}.",
                needed=realm.parcels(needed),
                held=held,
                place=state.provinces[self.province].name,
            )
            raise Refusal(reason, self.rule, sure=False)

    def _vote(self, step: Court, voter: str, invited: list[str], nominee: str) -> str | None:
        prompt = say(
            "{proposer} would found {kingdom} with you. Vote for its king, or stand aside.",
            proposer=name(step, invited[0]),
            kingdom=self.name,
        )
        options: dict[str, str | None] = {name(step, id): id for id in invited}
        question = ask(step, voter, "votes", "C-R-23", prompt)
        return step.choose(question, options | {"stand aside": None}, name(step, nominee))


class Annexed(Event):
    kingdom: str
    fallen: str
    victor: str
    into: str

    def tell(self) -> Text:
        if self.into == self.kingdom:
            return self.filling(say("The crown of {kingdom} passes from {fallen} to {victor}."))
        return self.filling(
            say("{kingdom} is no more: {into} annexes it, and {victor} takes its treasury.")
        )


def annex_if_landless(step: Court, kingdom: str | None, conqueror: str) -> None:
    state = step.state
    if kingdom is None:
        return
    king = state.kingdoms[kingdom].king
    if not any(realm.parcels_of(state, id) for id in (king, *realm.subjects(state, king))):
        annex(step, king, conqueror, by_treaty=False)


def annex(step: Court, fallen: str, victor: str, *, by_treaty: bool) -> None:
    """C-R-37: into the victor's kingdom or, if he has no other, under his own crown."""
    state = step.state
    lost = state.players[fallen].kingdom
    assert lost is not None
    kingdom, into = state.kingdoms[lost], realm.realm_of(state, victor) or lost
    payments = pass_estate(step, fallen, victor)
    if by_treaty:
        pass_royal_army(state, fallen, victor)
    if into == lost:
        enthrone(state, victor, lost)
    else:
        del state.kingdoms[lost]
        for player in state.players.values():
            player.kingdom = into if player.kingdom == lost else player.kingdom
    state.players[fallen].rank = step.tables.coups.deposed_rank
    names = name(step, fallen), name(step, victor)
    annexed = Annexed(kingdom.name, *names, state.kingdoms[into].name)
    step.record("C-KING-03" if by_treaty else "C-KING-04", annexed, *payments)


def enthrone(state: State, player: str, kingdom: str) -> None:
    crown, king = state.kingdoms[kingdom], state.players[player]
    crown.king, crown.king_waits = player, False
    king.kingdom, king.rank, king.home = kingdom, "noble", crown.capital
