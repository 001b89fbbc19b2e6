"""The referee's changes to the state: any value, by its dotted path."""

import json
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from fiefdom.core import codec, limits
from fiefdom.core.audience import EVERYONE, REFEREE_ONLY
from fiefdom.core.events import Edited, Overruled
from fiefdom.core.files import shaped
from fiefdom.core.journal import Edit
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum
from fiefdom.core.text import say


def overrule(step: Step[Any, Any], edit: Edit) -> None:
    """Applies every change or none, and tells those who can see the difference."""
    rules, state, tables = step.rules, step.state, step.tables
    data = codec.spelt_out(state)
    changes = [_change(data, path, typed) for path, typed in edit.changes]
    edited = shaped(data, rules.state, say("That edit does not fit"))
    # In the middle of a step the position may be unsound already, through no fault of the edit.
    excused = rules.faults(state, tables)
    faults = [fault for fault in rules.faults(edited, tables) if fault not in excused]
    if faults:
        raise Refusal(say("That edit would break the game. {fault}", fault=faults[0]))

    _share_unchanged(state, edited)

    def notices(viewer: str | None) -> bool:
        return bool(rules.view(state, tables, viewer) != rules.view(edited, tables, viewer))

    audience = EVERYONE if notices(None) else tuple(filter(notices, rules.seats(state)))
    before, after = rules.balances(state), rules.balances(edited)
    adjustments = [
        Sum(say("The referee's adjustment"), change, audience=REFEREE_ONLY).paid_to(account)
        for account in before | after
        if (change := after.get(account, 0) - before.get(account, 0))
    ]
    _graft(state, edited)
    getattr(state, "__dict__", {}).clear()  # any indexes that the state has cached
    with step.scene(None):
        step.record("", Overruled(edit.reason), *adjustments, to=audience)
        for change_made in changes:
            step.record("", change_made, to=REFEREE_ONLY)


def _share_unchanged(live: Any, edited: Any) -> None:
    """Views of the two are then compared without a second look at those parts."""
    for field in getattr(live, "__struct_fields__", ()):
        if getattr(live, field) == getattr(edited, field):
            structs.force_setattr(edited, field, getattr(live, field))
    getattr(edited, "__dict__", {}).clear()


def paths(data: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """Each value in plain data, in JSON, with the path that an edit would give."""
    holds_records = isinstance(data, list) and any(isinstance(item, dict) for item in data)
    if holds_records or (data and isinstance(data, dict)):
        for key, value in enumerate(data) if holds_records else data.items():
            yield from paths(value, f"{path}.{key}".removeprefix("."))
    else:
        yield path, _shown(data)


def _change(data: Any, path: str, typed: str) -> Edited:
    *trail, last = path.split(".")
    for key in trail:
        data = data[_existing(data, key, path)]
    adds = last not in data if isinstance(data, dict) else False
    adds |= isinstance(data, list) and last in ("+", str(len(data)))
    if adds and typed:
        value = _value(typed, None)
        if isinstance(data, list):
            data.append(value)
        else:
            data[last] = value
        return Edited(path, "-", _shown(value))
    place = _existing(data, last, path)
    before = data[place]
    if not typed:
        del data[place]
        return Edited(path, _shown(before), "-")
    data[place] = _value(typed, before)
    return Edited(path, _shown(before), _shown(data[place]))


def _existing(data: Any, key: str, path: str) -> str | int:
    keys = list(data) if isinstance(data, dict) else []
    if isinstance(data, list):
        keys = [str(place) for place in range(len(data))]
    if key not in keys:
        raise Refusal(say("{path}: {why}", path=path, why=unknown(say("key"), key, keys)))
    return int(key) if isinstance(data, list) else key


def _value(typed: str, before: object) -> object:
    """JSON, except that text needs no quotation marks."""
    if isinstance(before, str) and not typed.startswith('"') and typed != "null":
        return typed
    try:
        value = json.loads(typed, parse_int=_bounded, parse_float=str, parse_constant=str)
        codec.encode(value)  # half a surrogate pair is good JSON, but cannot be stored
    except (ValueError, RecursionError):
        return typed
    return value


def _bounded(digits: str) -> int:
    limits.NUMBER.check(abs(int(digits[:20])))
    return int(digits)


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _graft(live: Any, edited: Any) -> Any:
    """Makes `live` equal `edited` in place, since a waiting rule may hold any part of it."""
    if live is edited or type(live) is not type(edited):
        return edited
    if isinstance(live, Struct) and not live.__struct_config__.frozen:
        for field in live.__struct_fields__:
            setattr(live, field, _graft(getattr(live, field), getattr(edited, field)))
    elif isinstance(live, dict):
        grafted = {key: _graft(live.get(key), value) for key, value in edited.items()}
        live.clear()
        live.update(grafted)
    elif isinstance(live, list):
        same_length = len(live) == len(edited)
        live[:] = list(map(_graft, live, edited)) if same_length else edited
    else:
        return edited
    return live
