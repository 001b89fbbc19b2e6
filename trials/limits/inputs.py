"""Inputs of any size. Each function makes one, and gives back the reading of it, still to do."""

import base64
import gzip
import json
import zlib
from functools import cache, partial
from io import BytesIO
from math import isqrt
from zipfile import ZIP_DEFLATED, ZipFile

from fiefdom import Game, load, read_map, save
from fiefdom.core.dice import dice, read_faces
from fiefdom.core.house.reading import read_house
from fiefdom.core.limits import MB
from fiefdom.exchange import sheets
from trials.fuzz.games import crowded, fork


@cache
def game(rules="crown"):
    return Game.new(rules, seed=1, setup=crowded(rules))


def post(text, rules="crown"):
    return partial(game(rules).check, next(iter(game(rules).seats)), text.encode())


def stewards_post(rules, orders):
    lines = game(rules).suggest(next(iter(game(rules).seats))).splitlines()
    return post("\n".join(lines[n % len(lines)] for n in range(orders)), rules)


def setup(text, rules="crown"):
    return partial(Game.new, rules, seed=1, setup=text.encode())


def crown_setup(players, provinces):
    lines = [f'[[players]]\nname = "Lord {n}"' for n in range(players)]
    lines += [
        f'[[provinces]]\nname = "Shire {n}"' + f'\nborders = ["Shire {n - 1}"]' * bool(n)
        for n in range(provinces)
    ]
    return setup("\n".join(lines))


def borgherre_setup(regents, provinces):
    lines = [f'[[regents]]\nname = "Lord {n}"' for n in range(regents)]
    lines += [
        f'[[provinces]]\nname = "Shire {n}"\nlevel = 3\nruler = "Lord {n % regents}"'
        for n in range(provinces)
    ]
    return setup("\n".join(lines), "borgherre")


def eden_setup(realms, hexes):
    drawing = ("P" * _side(hexes) + "\n") * _side(hexes)
    listed = "".join(f'[[realms]]\nname = "Realm {n}"\n' for n in range(realms))
    return setup(f'map = """\n{drawing}"""\n{listed}', "eden")


def house(text):
    return partial(read_house, game().rules, text.encode())


def custom_actions(count):
    action = 'new = true, description = "A feast", cost = 1, dice = "d6", target = 4'
    return house("".join(f"custom_actions.feast_{n} = {{ {action} }}\n" for n in range(count)))


def copied_units(count):
    text = "".join(f'units.guard_{n} = {{ like = "knights" }}\n' for n in range(count))
    return partial(read_house, game("borgherre").rules, text)


def edit(value):
    return partial(fork(game()).edit, {"turn": value}, reason="A reason")


def roll(expression):
    return partial(dice, expression)


def faces(count):
    return partial(read_faces, "4," * count)


def map_file(content):
    return partial(read_map, content.encode() if isinstance(content, str) else content)


def _side(hexes):
    return isqrt(hexes - 1) + 1


def text_mapper(hexes):
    side = range(1, _side(hexes) + 1)
    return map_file("".join(f"{x:03}.{y:03} plain\n" for x in side for y in side))


def _chain(provinces):
    return "".join(f"Shire {n},Shire {(n + 1) % provinces}\n" for n in range(provinces))


def map_table(provinces):
    return map_file("Province,Neighbours\n" + _chain(provinces))


def tiled(hexes):
    side = _side(hexes)
    data = base64.b64encode(zlib.compress(b"\1\0\0\0" * side**2)).decode()
    return map_file(
        f'<map orientation="hexagonal" tilewidth="9" tileheight="9"><layer width="{side}" '
        f'height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )


def worldographer(hexes):
    side = _side(hexes)
    column = "<tilerow>" + "1\t0\t0\t0\t0\tZ\n" * side + "</tilerow>"
    tiles = f'<tiles tilesWide="{side}" tilesHigh="{side}">{column * side}</tiles>'
    return map_file(gzip.compress(f'<map hexOrientation="ROWS">{tiles}</map>'.encode(), 1))


def azgaar(provinces):
    numbers = range(1, provinces + 1)
    pack = {
        "cells": [{"i": n, "c": [n - 1, n + 1], "h": 30, "province": n} for n in numbers],
        "provinces": [{"i": n, "name": f"Shire {n}"} for n in numbers],
    }
    return map_file(json.dumps({"pack": pack}))


def sheet(name, content):
    files = {"players.csv": "Name,Ducats\nAda,1\n", "provinces.csv": "Name\nHill\n", name: content}
    return partial(sheets.start, "crown", files, seed=1)


def provinces_sheet(provinces):
    return sheet("provinces.csv", "Name,Borders\n" + _chain(provinces))


def players_sheet(players):
    return sheet("players.csv", "Name\n" + "".join(f"Lord {n}\n" for n in range(players)))


def workbook(provinces):
    return sheet("book.xlsx", sheets.as_workbook(crown_setup(2, provinces)()))


def archive(turns):
    played = fork(game())
    played.play(turns)
    return partial(load, save(played))


@cache
def gzip_bomb():
    """A gzip file may have many members."""
    return gzip.compress(b" " * MB) * 2_000


def zip_bomb():
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as book, book.open("a.xml", "w") as part:
        for _ in range(257):
            part.write(b" " * MB)
    return out.getvalue()
