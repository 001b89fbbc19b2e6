"""A question's board on the page."""

import json
import re
from html import unescape

from fiefdom import Game
from tests.borgherre.battlefield import Battle
from tests.web.host import Hosted, text_of

NAME = '<i>"{piece}" Guard'


def test_the_board_is_its_commanders_alone_and_its_lines_are_an_answer(monkeypatch):
    battle = Battle("knights", "pikemen elite_infantry", edits={"units.bjørn-1.name": NAME})
    monkeypatch.setattr(Game, "new", lambda *_, **__: battle.game)
    host = Hosted("borgherre")
    assert "data-board" not in host.player("astrid").get(host.url("table", "astrid")).text
    client = host.player("bjørn")
    page = client.get(host.url("table", "bjørn"))
    assert "Elite Infantry 2 EIn 2 (Bjørn, strength 3 of 3)" in text_of(page)
    assert NAME not in page.text

    script = json.loads(unescape(re.search('data-board="(.*?)"', page.text)[1]))
    piece = script["pieces"]["bjørn-1"]
    line = script["choices"][piece["choices"][1]]["text"].replace(script["blank"], piece["written"])
    form = dict(re.findall('name="(question|occasion)" value="(.*?)"', page.text))
    assert client.post(host.url("answer", "bjørn"), form | {"option": line}).status_code == 303
    places = {piece.id: piece.square for piece in host.game.questions[0].board.pieces}
    assert places == {"astrid-1": "camp0", "bjørn-1": "b3", "bjørn-2": "camp1"}
