"""Learning, sources, checks, dispelling, secrecy and the calculator."""

import pytest

from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.borgherre.rituals.odds import CALCULATORS
from fiefdom.rules.borgherre.rituals.sheet import spell_lines
from tests.borgherre.ritual_table import Circle, army, entry

PLAGUE = "cast death plague on Nordmark, Utvik and Åsland"


def test_worked_example_e6():
    """E6, B-ACT-26, B-RIT-08, B-R-79, B-R-89: 9 + 12 reaches two of three provinces paid for."""
    circle = Circle().act(PLAGUE, 9)
    assert circle.spent == (2, 9)
    assert circle.levels("nordmark", "utvik", "åsland") == [3, 3, 2]
    assert "reaches 2 of 3: 21 against 15" in circle.told("astrid")
    circle.play_on(1, 7)
    assert circle.levels("nordmark", "utvik", "åsland") == [3, 2, 2]
    circle.play_on(2, 8)
    assert circle.levels("nordmark", "utvik", "åsland") == [3, 2, 2]
    assert circle.state.spells == []


def test_learning_costs_a_gold_bar_and_no_action():
    """B-RIT-01, B-R-79."""
    circle = Circle(phase=4)
    assert "B-RIT-01" in circle.why_not("cast bless land on Utvik", "bjørn")
    assert "Ritual Casting" in circle.why_not("learn bless land", "cecilie")
    assert "already" in circle.why_not("learn dispel", "bjørn")
    circle.act("learn bless land\ncast bless land on Utvik check 15", seat="bjørn")
    assert circle.spent == (1, 0)
    assert circle.state.realms["bjørn"].free_actions == 0
    circle.play_on(1, 6)
    assert circle.under("bless_land") == ["utvik"]


def test_a_casting_needs_a_source_or_a_ley_line():
    """B-RIT-02, B-R-81: Nordmark's 5 is short of 7, and another regent's source is no help."""
    circle = Circle()
    assert "B-RIT-02" in circle.why_not("cast conjure castle in Nordmark")
    assert "B-RIT-02" in circle.why_not("cast drought on Åsland")
    assert "B-RIT-02" in circle.why_not("cast warding on Nordmark", "bjørn")
    assert circle.act("cast drought on Utvik", 7).under("drought") == ["utvik"]


def test_a_ley_line_carries_both_ways():
    """B-RIT-02, B-R-44: drawn from Nordmark's source 5, it brings Ødemark's 7 back there."""
    circle = Circle(entry("ley_lines", owner="Astrid", source="Nordmark", end="Ødemark"))
    assert "B-ACT-28" in circle.why_not("create ley line from Ødemark to Nordmark")
    assert circle.act("cast conjure castle in Nordmark check 10").province("nordmark").castle


def test_a_ley_line_lasts_while_either_end_has_a_source():
    """B-R-44, B-UPK-06: the line to Utvik has none left, and the other has Nordmark's."""
    line = entry("ley_lines", owner="Astrid", source="Ødemark", end="Nordmark")
    circle = Circle(line, phase=4).act("disband source in Ødemark")
    circle.play_on(2, 4)
    assert [line.end for line in circle.state.ley_lines] == ["nordmark"]


def test_a_contested_source_will_not_serve():
    """B-R-81: the order fails and costs nothing."""
    circle = Circle(entry("holdings", province="Nordmark", kind="source", owner="Bjørn", level=1))
    held = [(h.kind, h.owner) for h in circle.state.holdings["nordmark"]]
    circle.edit({f"holdings.nordmark.{held.index(('source', 'astrid'))}.contested_by": "bjørn"})
    assert circle.attempt("cast drought on Nordmark") == ["B-RIT-02"]
    assert circle.spent == (0, 0)


def test_further_provinces_must_border_earlier_ones():
    """B-R-81."""
    circle = Circle()
    assert "B-R-81" in circle.why_not("cast drought on Nordmark, Åsland and Utvik")
    assert "only once" in circle.why_not("cast drought on Nordmark, Utvik and Nordmark")
    assert circle.notes("cast drought on Nordmark, Utvik and Ødemark")


def test_religion_may_draw_on_a_temple():
    """B-R-81, option `religion_uses_temple`."""
    temple = entry("holdings", province="Åsland", kind="temple", owner="Astrid", level=1)
    assert "source" in Circle(temple).why_not("cast bless land on Åsland")
    circle = Circle(temple, "religion_uses_temple = true")
    assert "temple" in circle.why_not("cast bless land on Nordmark")
    assert circle.act("cast bless land on Åsland check 15").under("bless_land") == ["åsland"]


@pytest.mark.parametrize(
    ("options", "face", "spent"),
    [
        ("", 1, (2, 10)),
        ("", 7, (2, 10)),
        ("ritual_pay_after = true", 1, (2, 1)),
        ("ritual_pay_after = true", 7, (2, 8)),
    ],
)
def test_targets_are_paid_for_first(options, face, spent):
    """B-R-79 and `ritual_pay_after`: with +1 RP, a 1 makes 14 and fails, and a 7 reaches two."""
    circle = Circle(options=options).act(f"{PLAGUE} +1 rp", face)
    assert circle.spent == spent
    assert circle.levels("nordmark") == [4 if face == 1 else 3]


def test_a_casting_that_cannot_be_paid_for_costs_nothing():
    """B-R-79: even when paying afterwards, the whole price must be in hand."""
    for options in ("", "ritual_pay_after = true"):
        circle = Circle(options=options)
        circle.edit({"realms.astrid.rp": 8})
        assert circle.attempt(PLAGUE) == ["B-R-08"]
        assert circle.spent == (0, 0)


def test_the_receipt_gives_the_price_and_exact_chances():
    """B-R-79: at +15 the DCs 15, 20 and 25 need 0, 5 and 10."""
    assert (
        Circle()
        .notes(f"{PLAGUE} +3 rp")
        .startswith(
            "costs 2 GB and 12 RP, DC 15 reaches 1 at 100%, DC 20 reaches 2 at 4/5 (80%), "
            "DC 25 reaches 3 at 11/20 (55%)"
        )
    )


def test_a_skill_total_can_be_typed_in():
    """B-R-79: 24 and 1 extra RP make 25, with no die rolled and no modifier added."""
    circle = Circle().act(f"{PLAGUE} check 24 +1 rp")
    assert list(circle.game.head.rolls) == []
    assert "reaches 3 of 3: 25 (typed in) against 15" in circle.told("referee")


def test_poor_loyalty_raises_the_price_and_the_dc():
    """B-R-24: weak adds 1 to each cost and to the DC, so that 15 now fails."""
    circle = Circle()
    circle.edit({"provinces.nordmark.loyalty": "weak"})
    circle.act("cast death plague on Nordmark", 3)
    assert (circle.spent, circle.levels("nordmark")) == ((3, 5), [4])


def test_unlisted_dcs():
    """B-R-80 and `unlisted_dc`: 15, and 5 more a province; or no check at all."""
    order = "cast drought on Nordmark, Utvik and Åsland"
    assert Circle().act(order, 6).under("drought") == []
    assert Circle().act(order, 12).under("drought") == ["nordmark", "utvik"]
    unchecked = Circle(options='unlisted_dc = "no_check"').act(f"{order} +2 rp")
    assert (len(unchecked.under("drought")), unchecked.spent) == (3, (2, 3))


def test_who_cast_is_secret():
    """B-R-100: others learn of the plague, but not whose it is or where it goes."""
    circle = Circle().act(PLAGUE, 20)
    for seat in (None, "bjørn"):
        assert "A deadly plague strikes Nordmark." in circle.news(seat)
        assert "casts" not in circle.told(seat)
        (spell,) = circle.game.view(seat).spells
        assert (spell.caster, spell.provinces, spell.ahead) == ("", {"nordmark": 0}, {})
    lines = {seat: spell_lines(circle.game.view(seat))[0] for seat in ("astrid", "bjørn")}
    assert ENGLISH(lines["bjørn"]) == "Death Plague has struck Nordmark, and is spreading."
    assert ENGLISH(lines["astrid"]).endswith("moves on to Utvik and Åsland (cast by Astrid).")
    assert "Astrid casts" in Circle(options="open_table = true").act(PLAGUE, 20).told("bjørn")


def test_dispelling_pays_one_provinces_share_at_the_lowest_dc():
    """B-RIT-12, B-R-93: Honesty cost 3 x 3 RP in Utvik and has DC 20; Bjørn has Arcana +5."""
    circle = Circle().act("cast honesty on Nordmark and Utvik check 23")
    circle.act("cast dispel in Utvik", 14, seat="bjørn")
    assert (circle.spent, circle.under("honesty")) == ((1, 9), ["nordmark", "utvik"])
    circle.act("dispel honesty in Utvik", 15, seat="bjørn")
    assert (circle.spent, circle.under("honesty")) == ((1, 9), ["nordmark"])


def test_dispelling_troops_costs_the_whole_ritual():
    """B-R-93: two summoned units cost 10 RP."""
    circle = Circle(entry("holdings", province="Nordmark", kind="source", owner="Bjørn", level=1))
    circle.act("cast summon 2 goblin warriors in Nordmark check 20")
    circle.act("dispel summon in Nordmark check 15", seat="bjørn")
    assert (circle.spent, circle.kinds()) == ((1, 10), [])


def test_dispelling_halts_a_plague_but_restores_nothing():
    """B-R-93: cleared from Utvik, it cannot go on to Åsland."""
    circle = Circle().act(PLAGUE, 20)
    circle.act("dispel death plague in Utvik check 15", seat="bjørn")
    assert circle.spent == (1, 3)
    circle.play_on(2, 8)
    assert circle.levels("nordmark", "utvik", "åsland") == [3, 2, 2]


def test_dispelling_nothing_costs_nothing():
    """B-RIT-12."""
    circle = Circle()
    assert circle.attempt("dispel drought in Utvik") == ["B-RIT-12"]
    assert circle.spent == (0, 0)


def test_a_shield_stops_cheaper_rituals():
    """B-RIT-13, B-R-94: 3 RP fail whatever the extra, 5 RP get through, and it is not worn down."""
    circle = Circle().act("cast shield of 5 rp on Utvik", 10, seat="bjørn")
    assert circle.spent == (1, 5)
    assert circle.game.view("astrid").spells == []
    circle.act("cast death plague on Utvik +9 rp")
    assert (circle.spent, circle.levels("utvik")) == ((2, 12), [3])
    assert "a shield stops it" in circle.told("astrid")
    circle.act("cast demagogue on Utvik up check 15")
    assert circle.state.provinces["utvik"].loyalty == "strong"
    assert circle.under("shield") == ["utvik"]


def test_a_shield_spares_its_own_province_only():
    """B-R-94: it stops its caster's rituals too, and a plague that comes later."""
    circle = Circle().act("cast shield of 10 rp on Utvik check 15")
    assert "a shield will stop it" in circle.notes("cast drought on Utvik")
    circle.act("cast drought on Nordmark, Utvik and Ødemark check 25")
    assert circle.under("drought") == ["nordmark", "ødemark"]
    circle = Circle(entry("ley_lines", owner="Astrid", source="Ødemark", end="Åsland"))
    circle.act(PLAGUE, 20).act("cast shield of 10 rp on Åsland check 15").play_on(1, 8)
    assert circle.levels("utvik", "åsland") == [2, 2]


@pytest.mark.parametrize(("options", "last"), [("", 2), ("shield_turns = 0", 1)])
def test_how_long_a_shield_lasts(options, last):
    """B-R-94 and `shield_turns`."""
    circle = Circle(options=options).act("cast shield of 5 rp on Utvik check 15")
    circle.play_on(last, 8)
    assert circle.under("shield") == ["utvik"]
    circle.play_on(last + 1, 1)
    assert circle.under("shield") == []


def test_unsound_spells_are_refused():
    circle = Circle(army("Astrid", "Nordmark", "infantry"))
    circle.act("cast bless army on Infantry 1 check 15")
    for change in (
        {"realms.astrid.rituals": ["fireball"]},
        {"spells.0.caster": "nobody"},
        {"spells.0.units": ["astrid-9"]},
        {"spells.0.provinces": {"atlantis": 1}},
        {"spells.0.ends": [1, 9]},
    ):
        with pytest.raises(Refusal):
            circle.edit(change)


def test_every_example_reads_as_its_own_order():
    circle = Circle(army("Astrid", "Nordmark", "knights"))
    rules = circle.game.rules
    scribe = Scribe(rules.grammar, rules.names(circle.game.view("astrid")))
    for declared in rules.orders:
        if ".rituals." in declared.__module__:
            assert type(scribe.read(declared.example)) is declared


@pytest.mark.parametrize(
    ("keys", "targets", "rp", "gb"),
    [
        ("name=alchemy check=0 amount=3", 1, 12, 1),
        ("name=warding check=19", 0, 0, 0),
        ("name=warding check=26", 3, 15, 6),
        ("name=warding check=50", 5, 25, 10),
        ("name=compel check=30 units=2", 1, 10, 2),
        ("name=compel check=15 levels=4", 1, 12, 2),
        ("name=demagogue check=34", 4, 20, 1),
        ("name=undead_legion check=25", 3, 12, 3),
        ("name=death_plague check=21 levels=4,3,2", 2, 7, 2),
        ("name=far_sight check=15 distance=3", 1, 11, 1),
        ("name=conjure_castle check=20 castle=3 levels=2", 1, 32, 10),
        ("name=mass_destruction check=21", 3, 30, 5),
        ("name=dispel check=19 against=honesty", 0, 0, 1),
        ("name=summon check=40", 4, 20, 8),
        ("name=raze check=20 castle=4", 1, 40, 8),
        ("name=transport check=18 distance=2 unwilling=yes", 2, 16, 1),
        ("name=transport check=17 distance=2", 0, 0, 1),
        ("name=drought check=20 levels=6 source=4", 2, 4, 2),
        ("name=bless_army check=24", 4, 4, 1),
        ("name=bless_land check=15", 1, 1, 1),
        ("name=honesty check=23 levels=4", 2, 24, 2),
    ],
)
def test_the_calculator(keys, targets, rp, gb):
    typed = dict(pair.split("=") for pair in keys.split())
    reckoning = CALCULATORS["ritual"](typed, find_rules("borgherre").tables_with({}))
    assert reckoning.figures == {"targets": targets, "rp": rp, "gb": gb}
