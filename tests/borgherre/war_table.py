"""A table for wars, at which the referee types in how each battle went.

Astrid rules Home and Torvald rules Mark, which borders it. Sigrid rules what a test gives her.
"""

import json

from tests.borgherre.table import Table

WAR = "declare war on Torvald\n"


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def troops(owner, kind, province, count=1, **more):
    unit = {"kind": kind, "province": province, "count": count, **more}
    return unit | ({"owner": owner} if owner else {})


def land(name, ruler, *borders, **more):
    province = {"name": name, "level": 4, "borders": list(borders), **more}
    return province | ({"ruler": ruler} if ruler else {})


class WarTable(Table):
    def __init__(
        self, *units, home=None, mark=None, lands=(), regents=None, more=None, phase=5, **options
    ):
        setup = {
            "regents": [
                {"name": name, "gb": 20, "rp": 20, "location": "Home"}
                | (regents or {}).get(name, {})
                for name in ("Astrid", "Torvald", "Sigrid")
            ],
            "provinces": [
                land("Home", "Astrid") | (home or {}),
                land("Mark", "Torvald", "Home") | (mark or {}),
                *lands,
            ],
            "units": list(units),
            **(more or {}),
        }
        text = "\n".join(f"{key} = {_toml(value)}" for key, value in setup.items())
        super().__init__(text, phase=phase, **options)
        self.edit({"miniatures": True})

    def month(self, posts=None, *, dice=None, failing=(), **answers):
        """Plays a phase, and gives its questions. Each keyword lists the answers on a topic, or
        to a regent's weekly question; `battles` are results. All must be used."""
        self._seen = len(self.game.events("referee"))
        script = {topic: list(given) for topic, given in answers.items()}
        script["battle-result"] = script.pop("battles", [])
        for seat, text in (posts or {}).items():
            self.post(seat, text)
        self.game.resolve(dice=dice)
        asked = []
        while self.game.waiting:
            asked.append(question := self.game.questions[0])
            waiting = script.get(question.seat if question.topic == "moves" else question.topic)
            assert waiting or question.topic != "battle-result", "a battle that was not foreseen"
            self.game.answer(question.id, waiting.pop(0) if waiting else question.default)
        assert not any(script.values())
        assert [failure.rule for failure in self.failures()] == list(failing)
        assert self.game.rules.faults(self.state, self.game.tables) == []
        return asked

    def happened(self, kind):
        """The events of that class in the last phase."""
        return [e for e in self.game.events("referee")[self._seen :] if type(e).__name__ == kind]

    def battles(self):
        return [(e.province, e.attacker, e.defender) for e in self.happened("BattleJoined")]

    def weeks(self):
        """The war move and the goal of each march."""
        marches = (e for e in self.happened("TroopsMoved") if e.rule == "B-WAR-02")
        return [(e.scene.values["n"], e.province) for e in marches]

    def mp(self):
        return [event.mp for event in self.happened("MarchPaid")]

    def where(self, owner):
        return [province for _, province in self.units(owner)]

    def holder(self, province="mark"):
        conquest = self.province(province).conquest
        return conquest and (conquest.by, conquest.grip)

    def castle(self, province="mark"):
        castle = self.province(province).castle
        return castle.level, castle.besieger
