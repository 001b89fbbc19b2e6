"""A rule set that has a catalogue has a whole one. `scripts/regenerate` adds new messages."""

import re

import pytest

from fiefdom import rule_sets
from fiefdom.core.orders.phrasing import Optional, Phrasing, Slot
from fiefdom.core.registry import find_rules
from fiefdom.core.wording import ORDER_CONTEXT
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


def fields(phrasing):
    """Each field that a phrasing can state: whether it is a switch, and whether it is optional."""
    return {
        (leaf.field if isinstance(leaf, Slot) else leaf.switch, type(leaf), leaf is not part)
        for part in phrasing.parts
        for leaf in (part.parts if isinstance(part, Optional) else [part])
        if isinstance(leaf, Slot) or leaf.switch
    }


def test_a_translated_phrasing_has_the_fields_of_its_original(rules):
    for word in map(rules.wording, rules.languages):
        for declared in catalogues.clauses(rules):
            for pattern in declared.phrasings:
                wanted = fields(Phrasing(declared, pattern))
                for variant in word.variants(pattern):
                    assert fields(Phrasing(declared, variant)) == wanted, variant


def test_every_sentence_is_written_where_the_collector_can_find_it(rules):
    """A template that is passed in a variable or built in an f-string would stay English."""
    hidden = re.compile(r'(?<![\w.])(?<!def )(?:say|plural)\((?!\s*["\'])')
    files = [*rules.folder.rglob("*.py"), *catalogues.shared_modules()]
    assert [file.name for file in files if hidden.search(file.read_text("utf-8"))] == []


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
