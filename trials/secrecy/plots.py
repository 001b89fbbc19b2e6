"""For each rule set, a few turns in which one seat does all that its rulings call secret.

Values marked «so» are planted. What stands under `if not table.is_twin` has no counterpart in the
twin game, so even that it happened must not show.
"""

from collections.abc import Callable
from typing import NamedTuple


class Plot(NamedTuple):
    rules: str
    owner: str
    rival: str
    play: Callable
    climax: str
    """The moment at which every order's form is opened, and a short run looks."""
    places: tuple[str, ...]
    probes: tuple[str, ...]
    """The rival's orders that would meet with something hidden."""
    naming: tuple[str, ...]
    """Orders with a blank for a hidden name."""
    setup: str | None = None
    house: str | None = None


def _crown(table):
    """C-R-25 and C-R-30."""
    table.edit({"treasuries.maren.ducats": "«7919357»"}, "An aunt in «Quillonmere» has died")
    table.draft('attempt "Bribe «Draftwarden»" secretly')
    table.file("maren", 'attempt "Poison «Withdrawnia»" secretly')
    table.file(
        "maren",
        "Maren bars the door and whispers of «Moonsedge».\n"
        'attempt "Forge the seal of «Zephyrine»" secretly\n'
        "offer «604133» ducats to Ochita\n",
    )
    if not table.is_twin:
        standing = "ally with Ochita\nsupport Ochita\nalways take defaults on casualties"
        table.file("maren", standing, append=True)
        table.file("ochita", "ally with Maren")
    table.file("heath", 'proclaim "All is well"')
    table.preview({"treasuries.maren.debt": "3"}, "Only a «Whimsygale»")
    table.look("with orders pending")
    table.run(until="outcomes")
    table.edit({"treasuries.maren.ducats": "«8675311»"}, "The «Vellichor» mine pays")
    table.look("at the referee's call")
    table.answer("outcomes", 'narrate "The seal lies under the «Undonewood»"')
    table.finish_step()
    table.undo()
    table.look("after an undo")
    table.run(until="outcomes")
    table.answer("outcomes", 'narrate "The seal lies in «Thistlecombe»"')
    table.finish_step()
    if not table.is_twin:
        table.file("maren", "offer «513377» ducats to Corvin")
    for _ in range(2):
        table.file("referee", "pass year")
        table.finish_turn()
    table.file("maren", 'attempt "Wake «Larkspindle»" secretly')
    table.look("two years on")


_MARCHES = """
regents = [
    { name = "Alv", level = 20, main = ["source"], gb = «7919357», rp = 150, gp = «5318008», arcana = 30, rituals = ["alchemy", "dispel", "far_sight"] },
    { name = "Bera", level = 20, gb = 90, rp = 90 },
    { name = "Dag", level = 20, main = ["source"], gb = 400, rp = 400, gp = 20000, arcana = 16, rituals = ["compel", "raze", "far_sight", "drought", "dispel"] },
]
provinces = [
    { name = "Ask", level = 3, ruler = "Alv", borders = ["Eik", "Bjerk"], law = 2, source = 7 },
    { name = "Eik", level = 2, ruler = "Alv", borders = ["Dal"], law = 1 },
    { name = "Bjerk", level = 3, ruler = "Bera", borders = ["Dal"], law = 2 },
    { name = "Dal", level = 3, ruler = "Dag", law = 2, source = 5 },
]
units = [
    { owner = "Alv", kind = "infantry", province = "Ask", count = 2 },
    { owner = "Dag", kind = "infantry", province = "Dal", count = 2 },
]
wars = [{ attacker = "Dag", defender = "Alv" }]
"""  # noqa: E501


def _borgherre(table):
    """B-R-100."""
    loan = '{"borrower": "bera", "lender": "alv", "principal": «604133», "owed": 1, "due": 9}'
    treaty = '{"kind": "trade", "parties": ["alv", "bera"], "terms": "«Saltpetre» for ale"}'
    hidden = {
        "units.alv-1.name": "«Gloamriders»",
        "loans.+": loan,
        "treaties.+": treaty,
    }
    table.edit(hidden, "Agreed at «Quillonmere»")
    if not table.is_twin:
        unseen = {
            "holdings.dal.+": '{"kind": "source", "owner": "alv", "level": 1}',
            "ley_lines.+": '{"owner": "alv", "source": "ask", "end": "dal"}',
        }
        table.edit(unseen, "Found in the «Leywardens» notes")
    table.draft('intrigue "Bribe «Draftwarden»" in Dal')
    table.file("alv", 'intrigue "Poison «Withdrawnia»" in Dal')
    table.file(
        "alv",
        "Alv bars the door and whispers of «Moonsedge».\n"
        'appoint lieutenant "«Corvantine»"\n'
        'intrigue "Forge the seal of «Zephyrine»" in Bjerk +20 rp\n',
    )
    if not table.is_twin:
        standing = "stance withdraw\npay wages with rp\ncast shield of 9 rp on Dal"
        table.file("alv", f"{standing}\nmove Infantry 2 to Eik", append=True)
    table.preview({"realms.alv.arrears": "3"}, "Only a «Whimsygale»")
    table.look("with orders pending")
    while table.host.game.state.phase < 5:
        table.run()
    table.run(until="outcomes")
    table.edit({"realms.alv.gb": "«8675311»"}, "The «Vellichor» mine pays")
    table.look("at the referee's call")
    table.answer("outcomes", 'narrate "The seal lies under the «Undonewood»"')
    table.finish_step()
    table.undo()
    table.look("after an undo")
    table.run(until="outcomes")
    table.answer("outcomes", 'narrate "The seal lies in «Thistlecombe»"')
    table.finish_turn()
    table.finish_turn()
    table.file("alv", 'intrigue "Wake «Larkspindle»" in Dal')
    table.file("dag", "declare war on Alv")
    while table.host.game.state.phase < 5:
        table.run()
    table.file("alv", "wait")
    table.run(until="moves")
    table.look("at the rival's war move")


_COAST = '''
map = """
P P P P P P P P ~
P P F P P P P P ~
P P P P P H P P ~
"""
realms = [
    { name = "Alba", capital = "0802", bank = «7919357», explored = ["0602"] },
    { name = "Brack", capital = "0202", bank = 90000, wars = ["Alba"] },
    { name = "Cairn", capital = "0503", bank = 9000 },
]
centres = [
    { hex = "0802", size = "small_city", port = true, guilds = { wizards = 9 } },
    { hex = "0202", size = "small_city", guilds = { wizards = 9, criminals = 2 } },
]
units = [
    { owner = "Alba", hex = "0802", name = "«Gloamriders»", count = 4 },
    { owner = "Alba", hex = "0302", name = "«Nightjars»", subtype = "scout" },
    { owner = "Brack", hex = "0202", name = "Axes", count = 3 },
]
'''


def _eden(table):
    """E-R-59, E-R-172 and E-MAR-14."""
    table.edit({"courts.alba.bank": "«6553711»"}, "An aunt in «Quillonmere» has died")
    if not table.is_twin:
        guild = {"works.0802.guilds.criminals": '{"level": 3}'}
        table.edit(guild, "The «Leywardens» set up shop")
    table.draft('attempt "Bribe «Draftwarden»"')
    table.file("alba", 'attempt "Poison «Withdrawnia»"')
    table.file(
        "alba",
        "The queen bars the door and whispers of «Moonsedge».\n"
        "design «Corvantine» as regular human infantry\n"
        'attempt "Forge the seal of «Zephyrine»"\n'
        "buy 1 transports at 0802 named «Saltpetrel»\n"
        "scout 0202 with «Nightjars»\n",
    )
    if not table.is_twin:
        standing = "never withdraw\nalways stay after victory\ncounter-scrying on"
        table.file("alba", f"{standing}\nmove «Gloamriders» to 0701", append=True)
    table.file(
        "referee",
        'adjust Alba by «604133» rp because "The «Ledgerwick» bequest"\n'
        'narrate "A raven from «Owlhaven»" to Alba',
    )
    table.preview({"courts.alba.purse": "3"}, "Only a «Whimsygale»")
    table.look("with orders pending")
    table.run(until="attempt")
    table.edit({"courts.alba.bank": "«8675311»"}, "The «Vellichor» mine pays")
    table.look("at the referee's call")
    table.answer("attempt", 'narrate "The seal lies under the «Undonewood»" to Alba')
    table.finish_step()
    table.undo()
    table.look("after an undo")
    table.run(until="attempt")
    table.answer("attempt", 'narrate "The seal lies in «Thistlecombe»" to Alba')
    table.finish_step()
    table.file("alba", "muster 2 «Corvantine»\nform cohort «Hollowhost» from «Gloamriders»")
    table.file("brack", "move Axes to 0401")
    table.finish_turn()
    table.file("alba", 'attempt "Wake «Larkspindle»"')
    table.look("two seasons on")


PLOTS = [
    Plot(
        "crown",
        "maren",
        "heath",
        _crown,
        climax="two years on",
        places=("Heartland",),
        probes=(
            "accept offer from Maren",
            "offer 1 ducat to Maren for 1000000 ducats",
            "end alliance with Ochita",
            "ally with Maren",
            "outlaw Maren",
        ),
        naming=("move {} to Greyfen", "give 1 ducat to {}"),
        house="secrets.hide_treasuries = true",
    ),
    Plot(
        "borgherre",
        "alv",
        "dag",
        _borgherre,
        climax="at the rival's war move",
        places=("Ask", "Eik", "Dal"),
        probes=(
            "contest source of Alv in Dal",
            "rule source in Dal",
            "create source in Eik",
            "cast drought on Dal",
            "borrow 1000000 gb from Alv",
            "demand 1000000 gb from Alv",
            "march Infantry 1 to Ask",
        ),
        naming=("disband {}", "cast mass destruction on {}"),
        setup=_MARCHES,
    ),
    Plot(
        "eden",
        "alba",
        "brack",
        _eden,
        climax="two seasons on",
        places=("0802", "0701", "0202"),
        probes=(
            "assault 0802 with Axes",
            "move Axes to 0701",
            "infiltrate criminals in 0802",
            "spy on 0202",
            "annex 0701",
        ),
        naming=("disband {}", "muster 1 {}", "scrap {}"),
        setup=_COAST,
        house="options.no_random_events = true",
    ),
]
