"""What must not matter: who filed first, how things are stored or named, how orders are split."""

import json
import operator
import re
from random import Random

import pytest
from msgspec import Struct, structs

from fiefdom.core import codec
from fiefdom.core.dice import Lots, Secret
from fiefdom.core.journal import Filed, Filing
from fiefdom.rules.eden.battle.hazards import HazardStruck
from tests.eden.busy import busy_eves, played, scripted_eves
from tests.eden.table import Table


def outcome(game):
    """Dicts compare equal in any order, but the events and rolls are in sequence."""
    return codec.plain([game.head.events, game.head.rolls, game.state])


def shuffle_dicts(value, chance):
    if isinstance(value, dict):
        items = chance.sample(list(value.items()), len(value))
        value.clear()
        value.update(items)
        parts = value.values()
    elif isinstance(value, Struct):
        parts = [getattr(value, field) for field in value.__struct_fields__]
    else:
        parts = value if isinstance(value, list) else ()
    for part in parts:
        shuffle_dicts(part, chance)


def test_neither_who_filed_first_nor_how_the_state_is_stored_changes_the_result():
    """E-R-14."""
    chance = Random(0)
    for eve in (*busy_eves(), *scripted_eves()):
        usual = outcome(played(eve.again()))
        assert outcome(played(eve.again(filings=eve.filings[::-1]))) == usual
        assert outcome(played(eve.again(lambda state: shuffle_dicts(state, chance)))) == usual


def test_ids_that_sort_the_other_way_change_nothing(monkeypatch):
    """E-R-14. Lots are drawn among things in the order of their ids, so a season that draws any
    between realms may fall out otherwise, and is left out."""
    faces = Secret.faces
    monkeypatch.setattr(Secret, "faces", lambda self, key, dice: faces(self, unmarked(key), dice))
    compared = 0
    for eve in (*busy_eves(), *scripted_eves()):
        usual = played(eve.again())
        if all(roll.dice != Lots.DICE or "/event/" in roll.key for roll in usual.head.rolls):
            compared += 1
            assert position(played(with_ids_reversed(eve))) == position(usual)
    assert compared >= 8


def with_ids_reversed(eve):
    """`alba` becomes `q9qalba`, `brack` `q8qbrack`, and so on."""
    ids = sorted(eve.game.state.realms)
    named = re.compile(f'(?<=")({"|".join(ids)})(?=["_-])')

    def marked(value):
        text = named.sub(
            lambda id: f"q{9 - ids.index(id[0])}q{id[0]}", codec.encode(value).decode()
        )
        return codec.decode(text.encode(), type(value))

    game = eve.again(filings=[])
    game.history[0] = structs.replace(game.head, state=marked(game.state))
    for filed in eve.game.pending:
        order = Filed(marked(filed.seat), marked(filed.order), filed.text)
        filing = Filing(game.next_step, order.seat, "", (order,), append=True)
        game.filings[game.next_step].append(filing)
    return game


def unmarked(text):
    return re.sub(r"q\dq", "", text)


def position(game):
    """With every list sorted, and without the newspaper, which lists realms in its own way."""

    def tidied(data):
        if isinstance(data, dict):
            return {key: tidied(data[key]) for key in sorted(data) if key != "herold"}
        return sorted(map(tidied, data), key=str) if isinstance(data, list) else data

    return tidied(json.loads(unmarked(codec.encode(game.state).decode())))


MARCHES = '''
map = """
P P P P P P P P P P P P
P P F P P P P P P P P P
P P P P P P P P P P P P
"""
realms = [
    {name = "Alba", capital = "0102", bank = 500000, wars = ["Brack"], explored = ["0202"]},
    {name = "Brack", capital = "0302", bank = 500000, army = false},
    {name = "Cairn", capital = "1201", bank = 50000, wars = ["Drift"]},
    {name = "Drift", capital = "1203", bank = 50000},
]
centres = [
    {hex = "0102", size = "small_city", guilds.church = {level = 5, domains = ["war", "sun"]}},
    {hex = "0302", size = "small_city", guilds = {wizards = 9, druids = 9}},
    {hex = "0101", owner = "Alba", size = "village", forts = ["palisade"]},
    {hex = "0103", owner = "Brack", size = "village"},
]
units = [
    {owner = "Alba", hex = "0102", name = "Spears", count = 4},
    {owner = "Alba", hex = "0102", name = "Rangers", count = 2, subtype = "scout"},
    {owner = "Cairn", hex = "1202", count = 4},
    {owner = "Drift", hex = "1202", count = 4},
]
'''
BOTH, EACH = "Spears 1 and Spears 2", ("Spears 1", "Spears 2")


def split(order, whole=BOTH, parts=EACH):
    return order.format(whole), "\n".join(map(order.format, parts))


@pytest.mark.parametrize(
    ("whole", "parts", "spell"),
    [
        (*split("move {} to 0601"), ""),
        (*split("move {} to 0101 then fortify"), ""),
        (*split("move {} to 0302"), "cast impenetrable woods"),
        (*split("move {} to 0302"), "cast hide province"),
        (*split("assault 0103 with {} then plunder"), ""),
        (*split("scout 0302 with {}", "2 Rangers", ("Rangers 1", "Rangers 2")), ""),
        (*split("train {} to elite"), ""),
        (*split("disband {}"), ""),
        (*split("muster {} Infantry", 3, (1, 1, 1)), ""),
        (*split("give {} rp to Cairn", 57, (19, 19, 19)), ""),
        (*split("sacrifice {}", 9000, (4500, 4500)), ""),
        (*split("sacrifice {}", 9000, (3000, 3000, 3000)), ""),
    ],
)
def test_splitting_an_order_gains_nothing(whole, parts, spell):
    """E-R-14, E-R-28: the same rolls and the same position, with no more RP for anybody."""

    def after(post, seed):
        table = Table(MARCHES, seed=seed)
        table.post("brack", spell)
        table.post("alba", post)
        table.step()
        banks = [table.bank(realm) for realm in table.state.courts]
        for court in table.state.courts.values():
            court.bank, court.trails = 0, []
        for unit in table.state.units.values():
            unit.tasks = [structs.replace(task, party=0) for task in unit.tasks]
        return banks, [(roll.key, roll.faces) for roll in table.game.head.rolls], table.state

    for seed in range(2):
        (banks, *rest), (split_banks, *split_rest) = after(whole, seed), after(parts, seed)
        assert codec.plain(split_rest) == codec.plain(rest)
        assert all(map(operator.le, split_banks, banks))


@pytest.mark.parametrize("post", split("move {} to 0302"))
def test_thorns_strike_each_unit_once_however_it_was_sent(post):
    """E-SPELL-25."""
    table = Table(MARCHES)
    table.post("brack", "cast forest of thorns")
    table.play("alba", post)
    assert sum(event.struck for event in table.events(HazardStruck)) == 2


def test_one_realms_orders_leave_a_distant_realms_rolls_alone():
    """E-R-14. Cairn and Drift fight, spy and draw their events far from Alba and Brack."""

    def far_off(post):
        table = Table(MARCHES, events=True)
        table.post("alba", post)
        table.post("cairn", "spy on 1203")
        table.step()
        far = re.compile("cairn|drift|/1[12]0")
        return [
            roll for roll in table.game.head.rolls if far.search(roll.key)
        ], table.game.head.rolls

    rolls, all_rolls = far_off("")
    assert {"battle", "cairn", "drift"} <= {roll.key.split("/")[1] for roll in rolls}
    for post in (
        "sacrifice 9000\nspy on 0302",
        "scout 0302 with Rangers 1\nassault 0103 with 4 Spears",
    ):
        same_rolls, more_rolls = far_off(post)
        assert same_rolls == rolls
        assert len(more_rolls) > len(all_rolls)
