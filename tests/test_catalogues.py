"""A rule set that has a catalogue has a whole one. `scripts/regenerate` adds new messages."""

import pytest

from fiefdom import rule_sets
from fiefdom.core.orders.phrasing import Optional, Phrasing, Slot
from fiefdom.core.registry import find_rules
from fiefdom.core.wording import ENGLISH, ORDER_CONTEXT
from tests import catalogues
from tests.catalogues import Wanted, blanks

TRANSLATED = [name for name in rule_sets() if find_rules(name).languages != ["en"]]


@pytest.fixture(scope="module", params=TRANSLATED)
def rules(request):
    return find_rules(request.param)


@pytest.fixture(scope="module")
def files(rules):
    """Each catalogue as it is, and as it should be."""
    return [
        (catalogue, catalogues.updated(catalogue, wanted))
        for path, wanted in catalogues.catalogues(rules).items()
        for catalogue in [catalogues.read(path)]
    ]


def entries(catalogue):
    return [message for message in catalogue if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text or [""])


def test_no_message_is_missing_or_obsolete(files):
    for found, due in files:
        has, needs = ({(m.id, m.context) for m in entries(each)} for each in (found, due))
        assert (needs - has, has - needs) == (set(), set()), "run scripts/regenerate"


def test_every_message_is_translated(files):
    for found, _ in files:
        assert [m.id for m in entries(found) if m.fuzzy or not all(forms(m.string))] == []


def test_a_translation_has_the_blanks_of_its_original(files):
    for found, _ in files:
        for message in entries(found):
            if message.context != ORDER_CONTEXT:
                for form in filter(None, forms(message.string)):
                    assert blanks(form) in map(blanks, forms(message.id)), form


def fields(parts):
    """Each field that these parts of a phrasing state, and whether as a slot or a switch."""
    leaves = [leaf for p in parts for leaf in (p.parts if isinstance(p, Optional) else [p])]
    slots = {(leaf.field, "slot") for leaf in leaves if isinstance(leaf, Slot)}
    return slots | {(leaf.switch, "switch") for leaf in leaves if getattr(leaf, "switch", "")}


def optional_fields(parts):
    return fields(part for part in parts if isinstance(part, Optional))


def test_a_translated_phrasing_has_the_fields_of_its_original(rules):
    """The canonical one must also leave out what the original can, to write the same orders."""
    for word in map(rules.wording, rules.languages):
        for declared in catalogues.clauses(rules):
            for pattern in declared.phrasings:
                original = Phrasing(declared, pattern, ENGLISH).parts
                variants = [Phrasing(declared, v, word).parts for v in word.variants(pattern)]
                assert all(fields(parts) == fields(original) for parts in variants), pattern
                assert optional_fields(variants[0]) == optional_fields(original), pattern


def test_an_update_keeps_translations_and_is_stable(tmp_path):
    path = tmp_path / "nb.po"
    wanted = [Wanted("Levy"), Wanted("Gone"), Wanted(("{n} hit", "{n} hits"))]
    first = catalogues.updated(catalogues.read(path), wanted)
    first["Levy"].string, first["Gone"].string = "Tvangsutskrevne", "Borte"
    first.add("Levy", "Tvangsutskrevne\nMannskap", context=ORDER_CONTEXT)
    catalogues.write(path, first)

    wanted[1] = Wanted("New")
    catalogues.write(path, catalogues.updated(catalogues.read(path), wanted))
    once = path.read_bytes()
    catalogues.write(path, catalogues.updated(catalogues.read(path), wanted))

    assert path.read_bytes() == once
    assert [(m.id, m.string) for m in entries(catalogues.read(path))] == [
        ("Levy", "Tvangsutskrevne"),
        ("New", ""),
        (("{n} hit", "{n} hits"), ("", "")),
        ("Levy", "Tvangsutskrevne\nMannskap"),
    ]
