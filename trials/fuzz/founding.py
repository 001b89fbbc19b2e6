"""The files that a game is made from: set-ups, house rules, sheets and archives."""

import gzip
import hashlib
import json
from functools import cache
from io import BytesIO
from random import Random
from zipfile import ZipFile

from fiefdom import Game, load, save
from fiefdom.core.registry import find_rules
from fiefdom.exchange import sheets
from trials.fuzz import spoiling
from trials.fuzz.games import crowded, prove, setups, some_game


def _toml_file(data, chance):
    text = spoiling.as_toml(data)
    text = spoiling.in_words(text, chance) if chance.random() < 0.15 else text
    return spoiling.as_file(text, chance) if chance.random() < 0.3 else text


def _changes(before, after):
    """What was spoilt, since a whole file is too long for the account of a fault."""
    old, new = ({p: spoiling.at(d, p) for p in spoiling.places(d)} for d in (before, after))
    leaves = ((p, v) for p, v in new.items() if not (v and isinstance(v, dict | list)))
    changed = {path: value for path, value in leaves if old.get(path, ...) != value}
    return changed or {"without": [path for path in old if path not in new][:1]}


def setup_files(rules, case):
    chance = case.chance
    valid = chance.choice(setups(rules))
    spoilt = spoiling.in_data(valid, chance)
    case.given(_changes(valid, spoilt))
    game = Game.new(rules, seed=1, setup=_toml_file(spoilt, chance))
    with case.accepted():
        prove(game, chance, turns=1)


def some_house_rules(rules, chance):
    tables = find_rules(rules).shipped_tables
    path = chance.choice(
        [chance.choice(list(spoiling.places(tables))), spoiling.some_place(tables, chance)]
    )
    # A list is given whole.
    keys = path[: next((n for n, key in enumerate(path) if isinstance(key, int)), None)]
    given = spoiling.at(tables, keys)
    if isinstance(given, dict | list):
        given = spoiling.in_data(given, chance)
    else:
        given = spoiling.value_like(given, chance)
    if chance.random() < 0.1 and isinstance(given, dict):
        keys, given = (*keys[:-1], spoiling.hostile(chance)), given | {"like": keys[-1]}
    for key in reversed(keys):
        given = {key: given}
    return given


def house_rules(rules, case):
    chance = case.chance
    given = some_house_rules(rules, chance)
    case.given(_changes(find_rules(rules).shipped_tables, given))
    if chance.random() < 0.3:
        setup = chance.choice([None, crowded(rules)])
        seats = None if setup else 2
        game = Game.new(rules, seed=1, seats=seats, setup=setup, house=_toml_file(given, chance))
    else:
        game = some_game(rules, chance)
        game.set_house_rules(_toml_file(given, chance), reason="A reason")
    with case.accepted():
        prove(game, chance, turns=1)
        assert game.house_rules.encode() is not None


def _take_sheets(game, files, case):
    if case.chance.random() < 0.5:
        game = sheets.start(game.rules, files, seed=1)[0]
    else:
        proposal = sheets.propose(game, files)
        list(proposal.blocks())
        if proposal.edits:
            game.edit(proposal.edits, reason="Sheets")
    with case.accepted():
        prove(game, case.chance, turns=1)
        sheets.as_csv(game)


def csv_sheets(rules, case):
    chance = case.chance
    game = some_game(rules, chance)
    lang = chance.choice(game.rules.languages)
    files = sheets.as_csv(game, lang=lang)
    name = case.given(chance.choice(list(files)))
    text = files[name].decode("utf-8-sig")
    spoilt = spoiling.in_cells(text, chance, "," if lang == "en" else ";")
    case.given(sorted({*spoilt.splitlines()} - {*text.splitlines()}))
    _take_sheets(game, files | {name: spoiling.as_file(spoilt, chance)}, case)


@cache
def _workbook(rules):
    game = some_game(rules, Random(1))
    with ZipFile(BytesIO(sheets.as_workbook(game))) as book:
        return {name: book.read(name) for name in book.namelist()}


def workbooks(rules, case):
    chance, parts, out = case.chance, dict(_workbook(rules)), BytesIO()
    tabs = [name for name in parts if "worksheets/" in name]
    name = case.given(chance.choice(chance.choice([tabs, tabs, list(parts)])))
    parts[name] = spoiling.in_xml(parts[name], chance).encode("utf-8", "surrogatepass")
    with ZipFile(out, "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    content = spoiling.in_bytes(out.getvalue(), chance) if chance.random() < 0.1 else out.getvalue()
    _take_sheets(some_game(rules, Random(1)), {"book.xlsx": content}, case)


def archives(rules, case):
    """Most get a new digest, as from somebody who has mended an archive by hand."""
    chance = case.chance
    content = save(some_game(rules, chance, waiting=chance.random() < 0.3, early=True))
    match chance.randrange(10):
        case 0:
            content = spoiling.in_bytes(content, chance)
        case 1:
            content = gzip.compress(spoiling.in_bytes(gzip.decompress(content), chance), 1)
        case _:
            envelope = json.loads(gzip.decompress(content))
            valid = envelope["archive"]
            spoilt = valid | {"log": list(valid["log"])}
            if chance.random() < 0.7:  # the last records are those that play goes on from
                at = -chance.randint(1, min(2, len(valid["log"])))
                spoilt["log"][at] = spoiling.in_data(valid["log"][at], chance)
            else:
                spoilt = spoiling.in_data(valid, chance)
            case.given(_changes(valid, spoilt))
            body = spoiling.as_json(spoilt)
            digest = hashlib.sha256(body.encode()).hexdigest()
            text = f'{{"fiefdom":{envelope["fiefdom"]},"sha256":"{digest}","archive":{body}}}'
            content = gzip.compress(text.encode(), 1)
    game = load(content)
    with case.accepted():
        game.verify()
        prove(game, chance)
