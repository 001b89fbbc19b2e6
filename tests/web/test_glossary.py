"""The labels of the Edit and House rules pages."""

import pytest
from msgspec import inspect

from fiefdom.core import codec
from fiefdom.core.house.shapes import shape_of, walk
from fiefdom.core.registry import find_rules
from fiefdom.web.glossary import ends_in, glossary_of
from tests.web.host import Hosted, text_of


def fields_in(declared, seen):
    """Each as `Record.field`."""
    if isinstance(declared, inspect.StructType) and declared.cls not in seen:
        seen.add(declared.cls)
        for field in declared.fields:
            yield f"{declared.cls.__name__}.{field.encode_name}"
            yield from fields_in(field.type, seen)
    inside = [getattr(declared, part, None) for part in ("type", "item_type", "value_type")]
    for each in filter(None, (*inside, *getattr(declared, "types", ()))):
        yield from fields_in(each, seen)


@pytest.mark.parametrize("name", ["crown", "borgherre", "eden"])
def test_every_label_is_for_something(name):
    rules = find_rules(name)
    glossary = glossary_of(rules)
    places = [place for place, *_ in walk(codec.plain(rules.tables_with({})), shape_of(rules))]
    assert [path for path in glossary.tables if not any(ends_in(p, path) for p in places)] == []
    assert glossary.state.keys() - set(fields_in(inspect.type_info(rules.state), set())) == set()
    assert glossary.about.keys() == {"en", "nb"}


def test_the_pages_show_labels_in_place_of_keys():
    host = Hosted("eden", seats=2)
    navy = text_of(host.referee.post(host.url("desk_house"), {"show": "navy"}))
    assert "Melee bonus (MAB)" in navy
    assert "Mab" not in navy
    where = {"at": ["courts", next(iter(host.game.seats))]}
    court = text_of(host.referee.get(host.url("desk_edit"), where))
    assert "Treasuries and private affairs" in court
    assert "RP in the bank" in court
