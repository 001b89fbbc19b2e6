"""Astrid marches on Bjørn's Utvik, and the battle is played answer by answer and die by die.

Units are called by side and number: "A1" is Astrid's first, "D2" Bjørn's second. On the way to
the question that a test answers, both commanders pass and fight on.
"""

import re

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.rules.borgherre.battle.ground import AREA_NAMES, GONE
from fiefdom.rules.borgherre.battle.log import BattleRound
from fiefdom.rules.borgherre.battle.outcome import BattleEnded
from tests.borgherre.table import Table

ATTACKS = "shot", "last_shot", "stray_shot", "charge", "melee"
COMMAND = "command battles"
PASS = "stand fast"


def world(attackers, defenders, terrain="plains", fort=0, river=False, allies=""):
    armies = [("Astrid", "Nordmark", attackers), ("Bjørn", "Utvik", defenders)]
    armies.append(("Kari", "Utvik", allies))
    units = ", ".join(
        f'{{kind = "{kind}", owner = "{owner}", province = "{province}"}}'
        for owner, province, kinds in armies
        for kind in kinds.split()
    )
    border = "rivers" if river else "borders"
    return f"""
        regents = [
            {{name = "Astrid", gb = 20}},
            {{name = "Bjørn", gb = 20}},
            {{name = "Kari", location = "Heim"}},
        ]
        alliances = [{{regents = ["Bjørn", "Kari"]}}]
        provinces = [
            {{name = "Nordmark", level = 5, ruler = "Astrid", {border} = ["Utvik"]}},
            {{name = "Utvik", level = 5, ruler = "Bjørn", terrain = "{terrain}", roads = true}},
            {{name = "Heim", level = 5, ruler = "Bjørn", borders = ["Utvik"]}},
        ]
        holdings = [
            {{province = "Utvik", kind = "law", owner = "Bjørn", level = 5, fortified = {fort}}},
        ]
        units = [{units}]
    """


class Battle(Table):
    def __init__(
        self,
        attackers,
        defenders,
        *,
        option="",
        house="",
        edits=None,
        astrid=COMMAND,
        bjorn=COMMAND,
        referee="",
        typed=True,
        seed=1,
        **land,
    ):
        house += f"\noptions.{option}" if option else ""
        super().__init__(world(attackers, defenders, **land), phase=5, house=house, seed=seed)
        if edits:
            self.edit(edits)
        self.asked_of = []
        self.post("referee", referee)
        self.post("bjørn", bjorn)
        self.post("astrid", f"{astrid}\ndeclare war on Bjørn\nmarch all to Utvik")
        self.game.resolve(dice=[] if typed else None)
        while (
            self.game.waiting and self.question.topic == "moves" and not self._events(BattleEnded)
        ):
            self.game.answer(self.question.id, self.question.default)

    # Playing

    @property
    def question(self):
        return self.game.questions[0]

    @property
    def asked(self):
        return [topic for _, topic in self.asked_of]

    def _answer(self, text):
        self.asked_of.append((self.question.seat, self.question.topic))
        self.game.answer(self.question.id, text)

    def until(self, seat, topic):
        for _ in range(30):
            question = self.question
            if (question.seat, question.topic.removeprefix("battle-")) == (seat, topic):
                return
            assert question.topic.startswith("battle-"), self.game.rules.wording("en")(
                question.prompt
            )
            self._answer(PASS if PASS in question.options else question.default)
        raise AssertionError(f"{seat} is never asked about {topic}")

    def say(self, seat, topic, text, *faces):
        self.until(seat, topic)
        self._answer(_in_full(topic, text))
        self.roll(*faces)

    def astrid(self, *answer):
        self.say("astrid", *answer)

    def bjorn(self, *answer):
        self.say("bjørn", *answer)

    def deploy(self, attackers, defenders):
        self.bjorn("deploy", defenders)
        self.astrid("deploy", attackers)

    def roll(self, *faces):
        for face in faces:
            self.say("referee", "dice", str(face))

    def end_round(self):
        self.until("astrid", "flight")

    # Looking

    def prompt(self, seat, topic):
        self.until(seat, topic)
        return self.game.rules.wording("en")(self.question.prompt)

    def refusal(self, seat, topic, text):
        self.until(seat, topic)
        with pytest.raises(Refusal) as refused:
            self.game.answer(self.question.id, _in_full(topic, text))
        return str(refused.value)

    def reach(self, seat, unit):
        """Where a unit may move, as its refusal to enter the far corner tells."""
        corner = "e3" if seat == "astrid" else "a1"
        _, areas = self.refusal(seat, "move", f"move {unit} to {corner}").split("open to it")
        return " ".join(re.findall(r"[a-e][1-3]|camp", areas))

    def _events(self, kind):
        return [event for event in self.game.head.events if isinstance(event, kind)]

    @property
    def end(self):
        (end,) = self._events(BattleEnded)
        return end

    def _entries(self, acts):
        for event in self._events(BattleRound):
            names = [_short(piece) for piece in event.pieces]
            yield from ((entry, names) for entry in event.entries if entry.act in acts)

    def attacks(self):
        """Phase, unit, target, difference and result."""
        return [
            (e.phase, names[e.units[0]], names[e.target], e.attack - e.defence, e.result)
            for e, names in self._entries(ATTACKS)
        ]

    def entries(self, *acts):
        """Phase, unit, and the result or else the area."""
        return [
            (entry.phase, names[unit], entry.result or AREA_NAMES[entry.target])
            for entry, names in self._entries(acts)
            for unit in entry.units
        ]

    def _pieces(self):
        return [piece for piece in self._events(BattleRound)[-1].pieces if piece.area != GONE]

    def places(self):
        return {_short(piece): AREA_NAMES[piece.area] for piece in self._pieces()}

    def having(self, plight):
        return " ".join(_short(piece) for piece in self._pieces() if piece.plight == plight)

    def hits(self):
        """Of each unit that is still in the game."""
        sides = {"astrid": "A", "bjørn": "D"}
        return {f"{sides[u.owner]}{u.number}": u.hits for u in self.state.units.values()}


def _short(piece):
    return f"{'AD'[piece.side]}{piece.number}"


def _in_full(topic, text):
    return f"deploy {text}" if topic == "deploy" else text


def melee(attackers, defenders, meeting="", **setting):
    """The attackers, who must have a move of 2, have just come upon the defenders in c3."""
    battle = Battle(attackers, defenders, **setting)
    battle.deploy("all to c1", "all to c3")
    battle.astrid("move", "move all to c3")
    if meeting:
        battle.bjorn("meet", f"meet with {meeting}")
    return battle
