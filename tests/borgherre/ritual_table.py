"""A caster who knows every ritual, and two neighbours to cast them on."""

import json

from fiefdom.core.wording import ENGLISH
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.rituals.lore import RITUALS
from tests.borgherre.table import Table

# Ødemark - Nordmark - Utvik - Åsland - Fjærland lie in a row. Astrid has Arcana +12 and Religion
# +8, source 7 in Ødemark, source 5 in Nordmark, and a ley line from Ødemark to Utvik.
WORLD = f"""
[[regents]]
name = "Astrid"
level = 12
gb = 100
rp = 200
arcana = 12
religion = 8
rituals = {json.dumps(list(RITUALS))}
location = "Nordmark"
[[regents]]
name = "Bjørn"
gb = 100
rp = 100
arcana = 5
rituals = ["dispel", "warding"]
[[regents]]
name = "Cecilie"
gb = 100
rp = 20

[[provinces]]
name = "Nordmark"
level = 4
ruler = "Astrid"
borders = ["Ødemark", "Utvik"]
law = 4
source = 5
[[provinces]]
name = "Ødemark"
level = 2
ruler = "Astrid"
law = 2
source = 7
[[provinces]]
name = "Utvik"
level = 3
ruler = "Bjørn"
borders = ["Åsland"]
castle = 4
law = 2
guild = 3
source = 2
[[provinces]]
name = "Åsland"
level = 2
ruler = "Cecilie"
borders = ["Fjærland"]
law = 2
[[provinces]]
name = "Fjærland"
level = 1
ruler = "Cecilie"
law = 1

[[ley_lines]]
owner = "Astrid"
source = "Ødemark"
end = "Utvik"
"""
AT_WAR = '[[wars]]\nattacker = "Astrid"\ndefender = "Bjørn"\n'


def entry(table, **values):
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())
    return f"[[{table}]]\n{''.join(lines)}"


def army(owner, province, kind, count=1, **more):
    return entry("units", owner=owner, province=province, kind=kind, count=count, **more)


class Circle(Table):
    """It opens at the first month, or at another `phase`. `options` is TOML."""

    def __init__(self, setup="", options="", phase=5, house=""):
        house = f"options.{options}\n{house}" if options else house
        super().__init__(WORLD + setup, phase=phase, house=house)
        self.spent = 0, 0

    def play_on(self, turn, phase):
        """Until that phase is the next to be resolved."""
        while (self.state.turn, self.state.phase) < (turn, phase):
            self.step()

    def attempt(self, text, *dice, seat="astrid"):
        """Resolves one phase, notes the GB and RP `spent`, and gives the rules of failed orders."""
        gb, rp = self.purse(seat)
        self.post(seat, text)
        self.step(dice or None)
        self.spent = gb - self.purse(seat)[0], rp - self.purse(seat)[1]
        assert self.game.rules.faults(self.state, self.game.tables) == []
        return [failure.rule for failure in self.failures()]

    def act(self, text, *dice, seat="astrid"):
        assert self.attempt(text, *dice, seat=seat) == []
        return self

    def why_not(self, text, seat="astrid"):
        return self.refusal(seat, text)

    def notes(self, text):
        return self.remarks("astrid", text)[0]

    def news(self, seat=None):
        """The sentences of the last step that the seat may read."""
        events = self.game.head.events
        return [ENGLISH(e.tell()) for e in events if e.audience is None or seat in e.audience]

    def levels(self, *provinces):
        return [realm.level(self.state, id) for id in provinces]

    def under(self, ritual):
        return [id for id in self.state.provinces if realm.under(self.state, ritual, id)]

    def kinds(self, owner="astrid", province=None):
        return [unit.kind for unit in realm.units_of(self.state, owner, province).values()]
