"""The form for some places in the state: for each, the control that its type calls for."""

from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec import ValidationError, inspect

from fiefdom.core import codec
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import unknown
from fiefdom.core.text import Text, say
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.desk.editor.places import Place
from fiefdom.web.desk.editor.registers import Register, has_name, plain_words
from fiefdom.web.language import page_wording

_LONGEST_MENU = 150


def _invalid(why: Text) -> forms.ValidationError:
    return forms.ValidationError(page_wording()(why))


class _Fraction(forms.CharField):
    def validate(self, value: str | None) -> None:
        super().validate(value)
        try:
            codec.convert(value or "0", Fraction)
        except ValidationError:
            raise _invalid(say("Write a number, or a fraction such as 12/5.")) from None


class _ByName(forms.CharField):
    """Typed as a name, and kept as an id. Unless `is_closed`, other text is kept as it is."""

    def __init__(self, names: dict[str, str], *, is_closed: bool, **how: Any) -> None:
        super().__init__(**how)
        self._names, self._is_closed = names, is_closed

    def clean(self, value: object) -> str | None:
        typed: str | None = super().clean(value)
        if not typed or typed in self._names:
            return typed
        for key in (str.casefold, name_key):  # loosely read, "Guard 1 #2" is also "Guard 12"
            wanted = key(typed)
            if found := [id for id, name in self._names.items() if key(name) == wanted]:
                return found[0]
        if self._is_closed:
            raise _invalid(unknown(say("name"), typed, self._names.values()))
        return typed


def _distinct(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Namesakes are numbered, so that each can be chosen."""
    seen = Counter[str]()
    distinct = {}
    for id, name in names:
        seen[name] += 1
        distinct[id] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return distinct


class Values(forms.Form):
    """Only what the referee touched counts as changed, even if the game has moved on since.

    With `typing`, names are typed, which allows those that no menu offers.
    """

    def __init__(self, data: QueryDict | None, guide: Guide, *, typing: bool) -> None:
        super().__init__(data, label_suffix="")
        self._guide, self._typing = guide, typing
        self.has_menus = False
        self._menus: dict[int, dict[str, str]] = {}

    def add(self, name: str, field: forms.Field) -> forms.BoundField:
        field.show_hidden_initial = True
        self.fields[name] = field
        return self[name]

    def control(self, place: Place, label: str) -> forms.Field:
        value, is_needed = codec.spelt_out(place.value), not place.is_optional
        how: dict[str, Any] = {"label": label, "initial": value, "required": is_needed}
        match place.shape:
            case inspect.BoolType():
                return forms.BooleanField(label=label, initial=value, required=False)
            case inspect.IntType(ge=least, le=most):
                return forms.IntegerField(min_value=least, max_value=most, **how)
            case inspect.LiteralType(values=values):
                return _menu({each: plain_words(str(each)) for each in values}, **how)
            case inspect.CustomType():
                return _Fraction(empty_value=None, **how)
        how |= {"empty_value": "" if is_needed else None}
        registers, is_name = self._guide.registers, place.key == "name"
        samples = registers.samples(place)
        if not is_name and (register := registers.of(place)):
            how |= {"required": is_needed and "" not in samples}
            return self._reference(register, [*samples], (), **how)
        how |= {"required": False}
        return forms.CharField(**how) if is_name or samples else self._any_name(**how)

    def key_control(self, mapping: Place, label: str) -> forms.Field | None:
        """Asks what a new entry is for. None if it is a thing of its own, and needs a new id."""
        shape, taken = mapping.shape, set(mapping.part_keys())
        assert isinstance(shape, inspect.DictType)
        if isinstance(shape.key_type, inspect.LiteralType):
            free = [each for each in map(str, shape.key_type.values) if each not in taken]
            return _menu({each: plain_words(each) for each in free}, label=label)
        register = self._guide.registers.of(mapping, keys=True)
        if register and any(id not in taken for id in register.ids):
            return self._reference(register, [], taken, label=label)
        return None if has_name(shape.value_type) else self._any_name(label=label)

    def _reference(
        self, register: Register, others: list[str], taken: Collection[str], **how: Any
    ) -> forms.Field:
        if id(register) not in self._menus:
            self._menus[id(register)] = _distinct((id, register.name(id)) for id in register.ids)
        names = {id: name for id, name in self._menus[id(register)].items() if id not in taken}
        names |= {id: plain_words(id) for id in others if id and id not in names}
        if len(names) <= _LONGEST_MENU and not self._typing:
            self.has_menus = True
            return _menu(names, **how)
        how |= {"initial": names.get(how.get("initial") or "")}
        return _ByName(names, is_closed=not self._typing, **how)

    def _any_name(self, **how: Any) -> forms.Field:
        """Nothing in the game shows yet what this is for, so the name of anything will do."""
        named = sorted(self._guide.registers.named, key=len)
        names = {id: str(name) for each in named for id, name in each.items()}
        return _ByName(names, is_closed=False, **how)


def _menu(names: dict[Any, str], *, empty_value: str | None = None, **how: Any) -> forms.Field:
    by_text = {str(each): each for each in names}
    has_blank = not (how.get("required", True) and how.get("initial") in names)
    choices = [*([("", "—")] if has_blank else []), *names.items()]
    return forms.TypedChoiceField(
        choices=choices, coerce=lambda text: by_text.get(text, text), empty_value=empty_value, **how
    )
