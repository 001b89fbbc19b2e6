"""A regent who commands in person. Each question's default is what the steward would do."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.borgherre import council, realm
from fiefdom.rules.borgherre.battle import answers, board, terms, vetting
from fiefdom.rules.borgherre.battle.answers import HandOver, PassPhase
from fiefdom.rules.borgherre.battle.appraisal import Appraiser
from fiefdom.rules.borgherre.battle.board import Offers
from fiefdom.rules.borgherre.battle.field import Crowds, Fighter, Options, Postings
from fiefdom.rules.borgherre.battle.ground import AREA_NAMES, HOME_ROW, Landmark, Placed
from fiefdom.rules.borgherre.battle.herald import Herald
from fiefdom.rules.borgherre.battle.tactician import (
    Aims,
    Onset,
    Stand,
    Tactician,
    Targets,
    Terms,
    Verdict,
    Volley,
)
from fiefdom.rules.borgherre.state import Policy

R = TypeVar("R")

_VOLLEYS: dict[Volley, tuple[str, Text]] = {
    "stationary": ("B-BAT-13", say("Who shoots from a standstill, and at whom? Able: {units}.")),
    "charge": ("B-BAT-16", say("Who charges, and whom? Able: {units}.")),
    "melee": ("B-BAT-17", say("Who attacks in melee, and whom? Able: {units}.")),
    "mobile": ("B-BAT-19", say("Who shoots after moving, and at whom? Able: {units}.")),
}


class Commander(Tactician):
    def __init__(self, herald: Herald, appraiser: Appraiser, side: int, policy: Policy) -> None:
        super().__init__(appraiser, side, policy.stance, policy.withdraw_at)
        self.herald = herald
        self.in_command = True

    def _question(
        self, topic: str, rule: str, question: Text, offers: Callable[[], Offers], most: int | None
    ) -> Ask:
        """The field is drawn first, so that the regent's report ends with what he decides on."""
        herald = self.herald
        herald.report()
        step, province = herald.step, council.place(herald.step, herald.province)
        if round := self.field.round:
            prompt = say("{province}, round {n}. {ask}", province=province, n=round, ask=question)
        else:
            prompt = say("{province}, before the battle. {ask}", province=province, ask=question)
        leader, topic = herald.leaders[self.side], f"battle-{topic}"
        ask = council.ask(step, leader, topic, rule, prompt, province=herald.province, round=round)
        return ask._replace(board=lambda: board.board(herald, self.side, ask.seat, offers(), most))

    def _ask(
        self,
        question: tuple[str, str, Text],
        steward: Callable[[], R],
        write: Callable[[R], Order],
        read: Callable[[list[Any]], R],
        accepts: Sequence[type[Order]],
        also: Sequence[Order] = (),
        *,
        offers: Callable[[], Offers] = dict,
        most: int | None = None,
    ) -> R:
        """`read` is given the answer's orders, less any that hand over or pass.

        The board has the `offers`, of which at `most` so many may be taken.
        """
        if not self.in_command:
            return steward()

        def vet(orders: list[Order]) -> tuple[list[R], list[HandOver]]:
            handed = [order for order in orders if isinstance(order, HandOver)]
            given = [order for order in orders if not isinstance(order, HandOver | PassPhase)]
            return [read(given)] if len(orders) > len(handed) else [], handed

        options = [write(steward()), *also, HandOver()]
        ask = self._question(*question, offers, most)
        chosen, handed = self.herald.step.instruct(ask, [*accepts, HandOver], options, vet)
        if handed:
            self.in_command, self.stance = False, handed[-1].stance or self.stance
        return chosen[0] if chosen else steward()

    def _postings(self, orders: list[Any], options: Options, rule: str) -> Postings:
        given = (posting for order in orders for posting in order.postings)
        return vetting.postings(self.herald, given, options, rule)

    def place(self, features: Sequence[Landmark]) -> list[Placed]:
        def write(placed: list[Placed]) -> Order:
            sitings = (answers.Siting(p.feature, AREA_NAMES[p.area], p.closed) for p in placed)
            return answers.PlaceFeatures(tuple(sitings))

        named: list[Words] = [terms.FEATURES[feature] for feature in features]
        return self._ask(
            ("features", "B-R-60", say("Where do you place: {features}?", features=named)),
            lambda: Tactician.place(self, features),
            write,
            lambda orders: vetting.sitings([s for o in orders for s in o.sitings], features),
            [answers.PlaceFeatures],
            offers=lambda: board.sitings(features),
        )

    def deploy(self) -> Postings:
        home = list(HOME_ROW[self.side])

        def read(orders: list[Any]) -> Postings:
            if postings := self._postings(orders, dict.fromkeys(self.army, home), "B-R-59"):
                return postings
            raise Refusal(say("Put at least one unit in your home row."), "B-R-59")

        prompt = say(
            "Where do your units stand, from {first} to {last}? Those left out start in camp.",
            first=AREA_NAMES[home[0]],
            last=AREA_NAMES[home[-1]],
        )
        return self._ask(
            ("deploy", "B-BAT-02", prompt),
            super().deploy,
            lambda plan: answers.DeployUnits(vetting.as_postings(plan)),
            read,
            [answers.DeployUnits],
            offers=lambda: board.postings(dict.fromkeys(self.army, home), answers.DeployUnits),
        )

    def move(self, options: Options) -> Postings:
        prompt = say("Who moves, and where? Able: {units}.", units=self.herald.names(options))
        return self._ask(
            ("move", "B-BAT-05", prompt),
            lambda: Tactician.move(self, options),
            _moving,
            lambda orders: self._postings(orders, options, "B-BAT-05"),
            [answers.MoveOnField, PassPhase],
            [PassPhase()],
            offers=lambda: board.postings(options, answers.MoveOnField),
        )

    def meet(self, onsets: list[Onset]) -> Stand:
        if all(not each.may_evade and each.needed(0) == len(each.unlocked) for each in onsets):
            return super().meet(onsets)

        def write(stand: Stand) -> Order:
            order = answers.MeetAttack(vetting.ids(stand.meeting), vetting.ids(stand.evading))
            return order if stand.meeting or stand.evading else PassPhase()

        riders = [fighter for onset in onsets for fighter in onset.may_evade]
        needs: list[Words] = [
            say("{n} in {area}", n=onset.needed(0), area=AREA_NAMES[onset.area]) for onset in onsets
        ]
        prompt = say(
            "Who meets the enemy? It takes {needs}. Able to evade: {riders}.",
            needs=needs,
            riders=self.herald.names(riders) or say("no units"),
        )
        return self._ask(
            ("meet", "B-BAT-06", prompt),
            lambda: Tactician.meet(self, onsets),
            write,
            lambda orders: vetting.stand(self.herald, orders, onsets),
            [answers.MeetAttack, PassPhase],
            offers=lambda: board.stands(onsets),
        )

    def name_area(self, foes: Crowds) -> int:
        default = super().name_area(foes)
        if not self.in_command or len(foes) == 1:
            return default
        prompt = say("From which area must an enemy unit move?")
        ask = self._question("area", "B-BAT-33", prompt, lambda: board.crowds(foes), 1)
        options: dict[str, int | None] = {AREA_NAMES[area]: area for area in sorted(foes)}
        area = self.herald.step.choose(ask, options | {"hand over": None}, AREA_NAMES[default])
        self.in_command = area is not None
        return default if area is None else area

    def give_way(self, options: Options) -> Postings:
        def read(orders: list[Any]) -> Postings:
            if postings := self._postings(orders, options, "B-BAT-33"):
                return postings
            raise Refusal(say("Move at least one of them to another area."), "B-BAT-33")

        prompt = say("At least one of these must move: {units}.", units=self.herald.names(options))
        return self._ask(
            ("give-way", "B-BAT-33", prompt),
            lambda: Tactician.give_way(self, options),
            _moving,
            read,
            [answers.MoveOnField],
            offers=lambda: board.postings(options, answers.MoveOnField),
        )

    def aim(self, volley: Volley, options: Targets, named: Aims) -> Aims:
        rule, question = _VOLLEYS[volley]
        prompt = Text(question.say, {"units": self.herald.names(options)})
        if named:
            attacks: list[Words] = [
                say("{unit} against {target}", unit=striker.title, target=target.title)
                for striker, target in named.items()
            ]
            prompt = say("The attacker has named {attacks}. {ask}", attacks=attacks, ask=prompt)
        return self._ask(
            (volley, rule, prompt),
            lambda: Tactician.aim(self, volley, options, named),
            lambda aims: answers.NameTargets(vetting.as_aimings(aims)) if aims else PassPhase(),
            lambda orders: vetting.aims(
                self.herald, (aiming for order in orders for aiming in order.named), options, rule
            ),
            [answers.NameTargets, PassPhase],
            [PassPhase()],
            offers=lambda: board.aims(options),
        )

    def expose(self, shooter: Fighter, candidates: list[Fighter]) -> Fighter:
        if len(candidates) == 1:
            return candidates[0]
        prompt = say(
            "{shooter} shoots into a melee. Which unit of its own side is attacked too?",
            shooter=shooter.title,
        )
        return self._ask(
            ("stray", "B-R-67", prompt),
            lambda: Tactician.expose(self, shooter, candidates),
            lambda fighter: answers.PickUnits((fighter.id,)),
            lambda orders: self._picked(orders, candidates, 1, "B-R-67")[0],
            [answers.PickUnits],
            [answers.PickUnits((fighter.id,)) for fighter in candidates],
            offers=lambda: board.picks(candidates),
            most=1,
        )

    def _picked(
        self, orders: list[Any], allowed: list[Fighter], most: int, rule: str
    ) -> list[Fighter]:
        picked = vetting.several(self.herald, (id for o in orders for id in o.units), allowed, rule)
        if len(picked) > most:
            raise Refusal(plural("Pick only {n} unit.", "Pick at most {n} units.", most), rule)
        return picked

    def fall_back(self, options: Options) -> Postings:
        bound = {f: areas for f, areas in options.items() if f.falling_back or f.evading}
        prompt = say(
            "Who falls back, and where? Bound to: {bound}. Free to: {free}.",
            bound=self.herald.names(bound) or say("no units"),
            free=self.herald.names(f for f in options if f not in bound) or say("no units"),
        )
        return self._ask(
            ("fall-back", "B-BAT-21", prompt),
            lambda: Tactician.fall_back(self, options),
            lambda plan: answers.FallBack(vetting.as_postings(plan)) if plan else PassPhase(),
            lambda orders: (
                Tactician.fall_back(self, bound) | self._postings(orders, options, "B-BAT-21")
            ),
            [answers.FallBack, PassPhase],
            [PassPhase()],
            offers=lambda: board.postings(options, answers.FallBack),
        )

    def verdict(self) -> Verdict:
        prompt = say("Do you fight on, flee with only the units in camp, or offer to surrender?")
        return self._ask(
            ("flight", "B-BAT-26", prompt),
            super().verdict,
            lambda _: answers.FightOn(),
            self._verdict_in,
            [answers.FightOn, answers.FleeField, answers.OfferSurrender],
            [answers.FleeField(), answers.OfferSurrender()],
        )

    def _verdict_in(self, orders: list[Any]) -> Verdict:
        if len(orders) > 1:
            raise Refusal(say("Give just one answer: fight on, flee or surrender."), "B-BAT-26")
        if not isinstance(offer := orders[0], answers.OfferSurrender):
            return "flee" if isinstance(offer, answers.FleeField) else "fight"
        state, leader = self.herald.step.state, self.herald.leaders[self.side]
        if offer.gb > (gb := state.realms[leader].gb):
            raise Refusal(say("You can offer at most the {gb} GB that you have.", gb=gb), "B-R-76")
        # Allies' units are not his to give, and conjured ones cannot outlast their ritual.
        # The infantry of an empty castle never leaves it (B-R-54).
        his = realm.units_of(state, leader).keys() - self.herald.notional
        own = [f for f in self.army if f.id in his and "magical" not in f.values.traits]
        return Terms(offer.gb, vetting.several(self.herald, offer.units, own, "B-R-76"))

    def pursue(self, fugitives: list[Fighter], most: int) -> list[Fighter]:
        prompt = plural(
            "Your riders may destroy {n} of the fleeing units: {units}. Which one?",
            "Your riders may destroy {n} of the fleeing units: {units}. Which ones?",
            min(most, len(fugitives)),
            units=vetting.titles(fugitives),
        )
        return self._ask(
            ("pursuit", "B-BAT-29", prompt),
            lambda: Tactician.pursue(self, fugitives, most),
            lambda victims: answers.PickUnits(vetting.ids(victims)),
            lambda orders: self._picked(orders, fugitives, most, "B-BAT-29"),
            [answers.PickUnits, PassPhase],
            [PassPhase()],
            offers=lambda: board.picks(fugitives),
            most=most,
        )


def _moving(plan: Postings) -> Order:
    return answers.MoveOnField(vetting.as_postings(plan)) if plan else PassPhase()
