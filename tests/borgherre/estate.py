"""Two neighbours to try the peacetime rules on.

    table = estate(5, nordmark={"loyalty": "weak"}, units=[unit("knights")], open_table=True)

Astrid rules Nordmark (level 5) and Utvik (2), and Sigrid rules Åsland (4). They lie in a row, with
Nordmark in the middle. Each regent has 50 GB and 50 RP, and nobody has a holding.
"""

import json

from fiefdom.core.wording import ENGLISH
from tests.borgherre.table import Table

_LISTS = ("holdings", "units", "routes", "ley_lines", "alliances", "wars")


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k} = {_toml(v)}" for k, v in value.items() if v is not None) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def estate(phase=1, *, more=(), **changes):
    def made(key, **fields):
        return fields | changes.pop(key, {})

    setup = {
        "regents": [
            made("astrid", name="Astrid", gb=50, rp=50),
            made("sigrid", name="Sigrid", gb=50, rp=50),
        ],
        "provinces": [
            made("nordmark", name="Nordmark", level=5, ruler="Astrid"),
            made("utvik", name="Utvik", level=2, ruler="Astrid", borders=["Nordmark"]),
            made("aasland", name="Åsland", level=4, ruler="Sigrid", borders=["Nordmark"]),
            *more,
        ],
    } | {key: changes.pop(key, []) for key in _LISTS}
    return Table("\n".join(f"{k} = {_toml(v)}" for k, v in setup.items()), phase=phase, **changes)


def unit(kind, province="Nordmark", owner="Astrid", **more):
    return {"kind": kind, "province": province, "owner": owner, **more}


def held(kind, level, province="Nordmark", owner="Astrid", **more):
    return {"kind": kind, "level": level, "province": province, "owner": owner, **more}


def rolls(table):
    """The dice of the last step, in order."""
    return [roll.dice for event in table.game.head.events for roll in event.rolls()]


def warnings(table, text, seat="astrid"):
    receipt = table.game.check(seat, text)
    assert receipt.problems == []
    return [ENGLISH(warning.message) for warning in receipt.warnings]


def at_the_edge(make, order, needed, then=()):
    """Plays Astrid's order twice: with a d20 that is one short, and one that just succeeds."""
    failed, done = make(), make()
    failed.play("astrid", order, dice=[needed - 1])
    done.play("astrid", order, dice=[needed, *then])
    assert ", and fails:" in failed.told("astrid")
    assert ", and succeeds:" in done.told("astrid")
    return failed, done
