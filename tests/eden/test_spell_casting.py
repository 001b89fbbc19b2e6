"""What all spells have in common: guilds, prices, limits, timing and secrecy."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden.rules import RULES
from fiefdom.rules.eden.spells import guilds as offers
from tests.eden.spell_table import Spellbound, guilds, unit, village


def test_a_spell_costs_a_thousand_times_its_level_squared():
    """E-REG-04, E-SPELL-01."""
    table = Spellbound().cast("cast wall of breezes at 0303 in week 4")
    assert table.change("avalon", "E-REG-04") == -9000
    calculator = RULES.calculators["spell"]
    assert calculator({"level": "9"}, table.game.tables).figures == {"price": 81000}
    with pytest.raises(Refusal):
        calculator({"level": "10"}, table.game.tables)


def test_each_spell_is_a_standard_regent_action():
    """E-REG-04."""
    three = "cast mist\ncast benign aura\ncast border watch"
    assert "too many" in Spellbound().refusal("avalon", three)


def test_the_guild_must_be_of_the_spells_level_unless_the_option_is_on():
    """E-R-51."""
    assert "level 3 or more" in Spellbound(level=2).refusal("avalon", "cast wall of breezes")
    table = Spellbound(level=2, no_guild_minimum=True).cast("cast wall of breezes")
    assert table.week_of("Wall of Breezes passes", "brill") == 2


def test_a_spell_is_cast_in_its_guilds_province():
    """E-SPELL-02, E-R-52."""
    grove = village("0304", more=", guilds = {druids = {level = 3}}")
    table = Spellbound(centres=[grove])
    assert "govern no centre" in table.refusal("avalon", "cast benign aura at 0309")
    assert "has none" in table.refusal("avalon", "cast benign aura at 0304")
    assert "Say which" in table.refusal("avalon", "cast wall of breezes")
    table.cast("cast benign aura\ncast wall of breezes at 0304 in week 13")
    assert list(table.state.enchantments) == ["0304"]


def test_weeks_run_on_into_the_next_season():
    """E-R-15, E-SPELL-05, E-SPELL-23: nine weeks from week 10 end with week 5."""
    table = Spellbound().cast("cast wall of breezes in week 10")
    assert table.week_of("Great magic", "brill") == 10
    assert "does not stack" in table.refusal("avalon", "cast wall of breezes in week 5")
    table.step()
    assert table.week_of("Wall of Breezes passes", "brill") == 5
    assert table.state.enchantments == {}


def test_identical_spells_do_not_stack_but_can_follow_each_other():
    """E-R-51."""
    table = Spellbound(level=3)
    twice = "cast wall of breezes\ncast wall of breezes in week {}"
    assert "does not stack" in table.refusal("avalon", twice.format(3))
    assert table.cast(twice.format(4)).change("avalon", "E-REG-04") == -18000


def test_once_a_year_is_not_again_for_three_seasons():
    """E-R-51, E-SPELL-16."""
    table = Spellbound().cast("cast hallowed province")
    for _ in range(3):
        assert "Spring of year 2" in table.refusal("avalon", "cast hallowed province")
        table.step()
    table.cast("cast hallowed province")


def test_a_spell_for_a_later_week_is_lost_with_its_guild():
    """E-R-15."""
    circle = '{hex = "0307", owner = "Avalon", guilds = {druids = {level = 1}}}'
    table = Spellbound(unit("Brill", "0308"), centres=[circle])
    table.post("brill", "assault 0307 with Foot 1 then raze")
    assert table.failure("avalon", "cast mist at 0307 in week 9") == "E-R-15"
    assert table.change("avalon", "E-REG-04") == -1000


@pytest.mark.parametrize(
    "spell", ["border watch", "hide province", "benign aura", "augury for spy", "divine army"]
)
def test_a_quiet_spell_leaves_no_trace_for_a_rival(spell):
    """E-R-59."""
    cast = Spellbound().cast(f"cast {spell} in week 13")
    idle = Spellbound().cast("counter-scrying on")
    assert cast.told("brill") == idle.told("brill")
    assert cast.game.view("brill") == idle.game.view("brill")


def test_a_view_shows_what_each_guild_can_cast():
    """E-R-51, E-SPELL-01: nine spells to a list, and three of them on two lists."""

    def repertoire(table):
        found = offers.repertoire(table.game.view("avalon"), table.game.tables, "avalon")
        return {offer.spell: offer.price for offer in found}

    assert len(repertoire(Spellbound())) == 24
    first = {"border_watch": 1000, "benign_aura": 1000, "mist_filled_realm": 1000}
    assert repertoire(Spellbound(level=1)) == first


def test_what_the_rules_leave_open_is_the_referees_to_adjust():
    """E-R-60: a storm does nothing to troops, unless the referee says so."""
    table = Spellbound(unit("Avalon", "0303")).cast("cast stormlord with foul weather over 0303")
    foot = table.unit("avalon", "Foot 1")
    assert foot.wounds == 0
    table.game.edit({f"units.{foot.id}.wounds": 1}, reason="lightning strikes the camp")
    assert "lightning strikes the camp" in table.told("avalon")


def test_a_guild_in_too_small_a_centre_casts_at_the_level_allowed():
    """E-SUP-07, E-R-51."""
    table = Spellbound(level=1, centres=[village("0304", more=f", {guilds(9)}")])
    assert "has none" in table.refusal("avalon", "cast divine army")
