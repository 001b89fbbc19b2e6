"""A campaign on the referee's own map."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fiefdom import read_map
from fiefdom.campaigns import open_store
from fiefdom.web.models import Hall
from tests.web.host import Hosted, signed_in, text_of

MAPS = Path(__file__).parents[2] / "examples" / "maps"


def send(name, rules, content=None, **fields):
    file = SimpleUploadedFile(name, content or (MAPS / name).read_bytes())
    form = {"name": "Vale", "rules": rules, "map": file, **fields}
    return signed_in("ref").post("/games/new-on-map", form)


def test_looking_makes_nothing():
    assert "The seats will be" in text_of(send("vale.txt", "borgherre"))
    assert not Hall.objects.exists()


def test_a_corrected_word_reaches_the_game():
    correction = {"reviewed": "eden", "word": "downs", "meaning": "desert"}
    assert send("vale.txt", "eden", begin="yes", **correction).status_code == 303
    assert open_store().load("Vale").state.land["0402"].terrain == "desert"


def test_choices_made_for_another_rule_set_are_dropped():
    correction = {"reviewed": "borgherre", "word": "downs", "meaning": "water"}
    send("vale.txt", "eden", begin="yes", **correction)
    assert open_store().load("Vale").state.land["0402"].terrain == "plains"


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [("isles.csv", None, "hex"), ("a.png", b"\x89PNG\r\n\x1a\n", "map")],
)
def test_a_map_that_cannot_serve_is_refused_with_the_reason(name, content, told):
    response = send(name, "eden", content, begin="yes")
    reason = response.text.partition('"note bad" role="alert">')[2]
    assert (response.status_code, told in reason.partition("</p>")[0]) == (400, True)
    assert not Hall.objects.exists()


def test_a_hex_map_is_downloaded_for_text_mapper():
    host = Hosted("eden")
    text = host.player("gorgoth").get(host.url("map_text", "gorgoth")).content
    assert {region.id for region in read_map({"m.txt": text}).regions} == set(host.game.state.land)
