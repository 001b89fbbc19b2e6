"""Two realms at war, one of them with every guild at level 9."""

from fiefdom.core.sums import Sum
from fiefdom.core.wording import ENGLISH
from tests.eden.table import Table


def unit(owner, hex, name="Foot", **more):
    keys = "".join(
        f", {key} = {str(value).lower()}" if not isinstance(value, str) else f', {key} = "{value}"'
        for key, value in more.items()
    )
    return f'{{owner = "{owner}", hex = "{hex}", name = "{name}"{keys}}}'


def village(hex, owner="Avalon", more=""):
    return f'{{hex = "{hex}", owner = "{owner}", size = "village" {more}}}'


def guilds(level=9, domain="war"):
    church = f'church = {{level = {level}, domains = ["{domain}", "sun"]}}'
    return f"guilds = {{{church}, wizards = {{level = {level}}}, druids = {{level = {level}}}}}"


class Spellbound(Table):
    """Avalon is at 0303 and Brill at 0309, both Small Cities. On Plains each yields
    250 x 7 x 7 = 12,250. Brill has explored the column between them, and so has Avalon."""

    def __init__(
        self,
        *units,
        level=9,
        domain="war",
        home="",
        brill="",
        centres=(),
        forest=False,
        war=True,
        **options,
    ):
        rows = ["P" * 14] * 14
        if forest:
            rows[2] = "PPF" + "P" * 11
        column = ", ".join(f'"03{row:02}"' for row in range(1, 15))
        both = f"bank = 1000000, army = false, explored = [{column}]"
        drawn, wars = "\n".join(rows), '"Brill"' if war else ""
        super().__init__(
            f'''
            map = """\n{drawn}\n"""
            realms = [
                {{name = "Avalon", capital = "0303", alignment = "good", {both}, wars = [{wars}]}},
                {{name = "Brill", capital = "0309", alignment = "evil", {both}}},
            ]
            centres = [
                {{hex = "0303", size = "small_city", {guilds(level, domain)} {home}}},
                {{hex = "0309", size = "small_city" {brill}}},
                {", ".join(centres)}
            ]
            units = [{", ".join(units)}]
            ''',
            **options,
        )

    def cast(self, spells, brill="", dice=None):
        if brill:
            self.post("brill", brill)
        self.play("avalon", spells, dice)
        return self

    def week_of(self, words, seat):
        """The first week in which the seat is told something that holds the words."""
        for event in self.game.head.events:
            is_told = event.audience is None or seat in event.audience
            if is_told and event.scene and words in ENGLISH(event.tell()):
                return event.scene.values.get("n", 1)
        return None

    def terms(self, label):
        """The sums that have a term of this name, each by its own label, with the term's amount."""
        return {
            (ENGLISH(working.label), term.amount)
            for event in self.game.head.events
            for working in event.workings
            if isinstance(working, Sum)
            for term in working.terms
            if label.casefold() in ENGLISH(term.label).casefold()
        }
