"""Campaigns out to spreadsheets and back, and referees' own sheets in."""

import csv
import zipfile
from datetime import date
from fractions import Fraction
from functools import cache
from io import BytesIO, StringIO

import pytest
from openpyxl import Workbook, load_workbook

from fiefdom import Game, Refusal
from fiefdom.core import limits
from fiefdom.exchange.sheets import as_csv, as_workbook, propose, start, workbooks
from tests.shell import data, refusal, run

SPARSE = {
    "crown": {
        "players.csv": "Name,Ducats\nAda,12\nBo,\n",
        "provinces.csv": "Name,Borders\nHill,Dale\nDale,Fen\nFen,\n",
        "units.csv": "Owner,Count\nAda,2\n",
    },
    "borgherre": {
        "regenter.csv": "Navn;GB\nÅse;12\nBo;3\n",
        "provinser.csv": "Navn;Nivå;Hersker;Lov;Naboer\nÅs;3;Åse;2;Dal\nDal;4;Bo;1;\n",
        "enheter.csv": "Eier;Type;Antall\nBo;infantry;2\n",
    },
    "eden": {
        "realms.csv": "Name,Race,Wars\nAda,elf,Bo\nBo,,\n",
        "provinces.csv": "Hex,Owner,Size\n506,Ada,large town\n203,Bo,village\n",
        "units.csv": "Name,Owner,Hex,Count\nSpears,Ada,506,2\n",
    },
}


def begun(rules):
    return start(rules, SPARSE[rules], seed=1)[0]


def updated(game, **texts):
    game.edit(propose(game, {f"{k}.csv": v for k, v in texts.items()}).edits, reason="Sheets")
    return game.state


def workbook(**tabs):
    book, out = Workbook(), BytesIO()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(out)
    return {"mine.xlsx": out.getvalue()}


@cache
def played(rules):
    game = Game.new(rules, seed=1)
    game.play(3)
    return game


@pytest.mark.parametrize(
    ("rules", "lang"), [("crown", "en"), ("borgherre", "en"), ("borgherre", "nb"), ("eden", "en")]
)
def test_an_export_changes_nothing_and_starts_the_same_campaign(rules, lang):
    game = played(rules)
    files = as_csv(game, lang=lang)
    for exported in (files, {"all.xlsx": as_workbook(game, lang=lang)}):
        proposal = propose(game, exported)
        assert (proposal.edits, proposal.lines, proposal.remarks) == ({}, [], [])
    again, _ = start(rules, files)
    assert as_csv(again, lang=lang) == files
    assert (again.seats, again.turn) == (game.seats, 4)


@pytest.mark.parametrize("rules", SPARSE)
def test_sparse_sheets_start_a_playable_game_and_add_nothing_when_read_again(rules):
    game = begun(rules)
    assert (len(game.seats), len(game.state.units)) == (2, 2)
    assert propose(game, SPARSE[rules]).edits == {}
    game.play(2)
    assert game.verify() == []


def test_what_sparse_sheets_leave_out_is_the_usual():
    crown, borgherre, eden = (begun(rules).state for rules in SPARSE)
    assert crown.kingdoms["aldermark"].king == "ada"
    assert sorted(crown.provinces["dale"].neighbours) == ["fen", "hill"]
    assert [(h.kind, h.owner, h.level) for h in borgherre.holdings["ås"]] == [("law", "åse", 2)]
    assert {unit.province for unit in borgherre.units.values()} == {"dal"}
    assert (eden.realms["ada"].capital, list(eden.realms["bo"].wars)) == ("0506", ["ada"])
    units = [(unit.name, unit.design.race) for unit in eden.units.values()]
    assert units == [("Spears 1", "elf"), ("Spears 2", "elf")]


def test_an_update_is_one_edit_that_undo_takes_back():
    game = begun("borgherre")
    before = game.state
    state = updated(
        game,
        regents="Regent,GB,New name\nÅse,40,Åse den store\nBo,,",
        provinces="Province,Ruler,Neighbours\nÅs,,-\nDal,-,Ås",
        units="Owner,Unit number,Kind,Remove\nBo,1,,yes\nÅse,,archers,",
    )
    assert (state.realms["åse"].gb, state.realms["bo"].gb) == (40, 3)
    assert state.regents["åse"].name == "Åse den store"
    lands = [(land.ruler, land.neighbours) for land in state.provinces.values()]
    assert lands == [("åse", []), (None, [])]
    assert list(state.units) == ["bo-2", "åse-1"]
    assert game.verify() == []
    game.undo()
    assert (game.state, len(game.history)) == (before, 1)


def test_the_preview_is_in_plain_words():
    sheet = "My realm\n\nNotes\tDUCATS\tplayer\nrich\t1 500\tada\n\n\t2\tCy\n"
    proposal = propose(game := begun("crown"), {"pasted": sheet})
    assert proposal.lines == [
        ("Players", 4, "Ada", "Ducats: from 12 to 1500"),
        ("Players", 6, "Cy", "New. Ducats: 2"),
    ]
    assert list(map(game.rules.wording("en"), proposal.remarks)) == [
        'pasted: ignored columns: "Notes".',
        "Players: 1 that is not listed stays as it is.",
    ]


@pytest.mark.parametrize(
    ("separator", "cell", "number"),
    [
        (";", "2,5", Fraction(5, 2)),
        (";", "1.234,5", Fraction(2469, 2)),
        (",", '"1,234.5"', Fraction(2469, 2)),
        ("\t", "1\xa0234", 1234),
        (";", "1,5E+03", 1500),
        (",", "1 of 3", Fraction(1, 3)),
    ],
)
def test_figures_as_spreadsheets_save_them(separator, cell, number):
    rows = ["Name", "Kind", "Owner", "Revenue"], ["Mølle", "revenue", "Ada", cell]
    sheet = "\r\n".join(map(separator.join, rows)).encode("cp1252")
    assert updated(begun("crown"), structures=sheet).sites["mølle"].revenue == number


@pytest.mark.parametrize(
    ("rules", "sheet", "message"),
    [
        ("crown", "Player,Ducats\nAda,1.234", 'row 2, column "Ducats": "1.234" can be read in two'),
        ("crown", "Player,Ducats\nAda,05-Jun", 'column "Ducats": The spreadsheet seems to have'),
        ("crown", "Player,Ducats\nAda,1,500", "row 2: It has more cells"),
        ("crown", "Player,Ducats\nAda,1\nada,2", 'row 3, column "Player": This is also in'),
        ("crown", "Player,Home\n\nAda,Hil", 'row 3, column "Home": There is no province "Hil"'),
        ("crown", 'Player,Ducats\n"Ada,1\nBo,2', "row 2: a quotation mark"),
        ("crown", "Colour,Smell\nred,none", "no row of headings"),
        ("borgherre", "Province,Level,Law\nDal,5,1\nÅs,3,9", 'row 3, column "Law": The law levels'),
        ("borgherre", "Province,Terrain\nMyr,swamp", 'column "Level": The row is new'),
        ("eden", "Unit,Owner,Hex,Shield\nSpears 1,Ada,9901,no", "The hex 9901 is not on the map"),
    ],
)
def test_an_error_names_its_cell(rules, sheet, message):
    with pytest.raises(Refusal, match=message):
        propose(begun(rules), {"mine.csv": sheet})


@pytest.mark.parametrize(
    ("cell", "message"), [("=1+1", "no saved result"), (date(2024, 5, 6), "made a date")]
)
def test_a_workbooks_unusable_cell_matters_only_in_a_column_that_is_read(cell, message):
    game = begun("crown")
    assert propose(game, workbook(Players=[["Player", "Notes"], ["Ada", cell]])).edits == {}
    with pytest.raises(Refusal, match=f'Players, row 2, column "Ducats": .*{message}'):
        propose(game, workbook(Players=[["Player", "Ducats"], ["Ada", cell]]))


@pytest.mark.parametrize("name", ["=SUM(A1)", "'=1+1", "@Home, sweet", 'A;=B"1"', "-1 Legion"])
def test_a_name_never_becomes_a_formula(name):
    game = begun("crown")
    game.edit({"provinces.dale.name": name}, reason="Renamed")
    files, book = as_csv(game), as_workbook(game)
    for separator in ",;":
        rows = csv.reader(StringIO(files["provinces.csv"].decode()), delimiter=separator)
        assert [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))] == []
    cell = load_workbook(BytesIO(book))["Provinces"]["A3"]
    assert (cell.value, cell.data_type) == (name, "s")
    for exported in (files, {"all.xlsx": book}):
        assert start("crown", exported)[0].state.provinces["hill"].neighbours != []
        assert as_csv(start("crown", exported)[0]) == files


def test_a_workbook_keeps_hexes_as_text_under_a_frozen_row():
    tab = load_workbook(BytesIO(as_workbook(begun("eden"))))["Provinces"]
    assert (tab["A2"].value, tab["A2"].number_format, tab.freeze_panes) == ("0506", "@", "B2")


def test_units_at_sea_and_the_referees_own_come_through():
    game = begun("eden")
    state = updated(
        game,
        ships="Ship,Owner,Hex\nGull,Ada,506",
        units='Unit,Owner,Hex,Aboard,Special scores\nSpears 1,Ada,,Gull,\nOgre,Bo,203,,"melee 5, defense 12, wounds 3, fear"',  # noqa: E501
    )
    assert state.units["bo-ogre-1"].design.special.fear is True
    assert updated(game, ships="Ship,Owner,Hex\nGull,Ada,507").units["ada-spears-1"].hex == "0507"
    assert as_csv(start("eden", as_csv(game))[0]) == as_csv(game)


def test_a_workbook_with_entities_or_past_the_limit_is_refused(monkeypatch):
    game, out = begun("crown"), BytesIO()
    sound = workbook(Players=[["Player", "Ducats"], ["Ada", 5]])
    with zipfile.ZipFile(BytesIO(sound["mine.xlsx"])) as old, zipfile.ZipFile(out, "w") as new:
        for part in old.namelist():
            entity = b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'
            new.writestr(part, old.read(part).replace(b"<worksheet", entity))
    with pytest.raises(Refusal, match="not a workbook that can be read"):
        propose(game, {"mine.xlsx": out.getvalue()})
    monkeypatch.setattr(limits.UNPACKED_BYTES, "most", 1000)
    with pytest.raises(Refusal, match="256 MB"):
        propose(game, sound)


def test_without_openpyxl_the_message_names_the_extra(monkeypatch):
    monkeypatch.setattr(workbooks, "find_spec", lambda name: None)
    with pytest.raises(Refusal, match=r"fiefdom\[workbooks\]"):
        as_workbook(begun("crown"))


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in SPARSE["crown"].items():
        (tmp_path / name).write_text(text)
    run("new g --rules crown --sheets players.csv provinces.csv units.csv")
    run("sheets g -o out")
    assert "change nothing" in run("sheets g out --preview").stdout
    richer = "Player,Ducats\nBo,7"
    assert data("sheets g - --preview", stdin=richer)["applied"] is False
    assert data("sheets g - --reason Gift", stdin=richer)["applied"] is True
    assert data("show g")["treasuries"]["bo"]["ducats"] == 7
    assert "There is no sheet" in refusal("sheets g -o all.csv")
    run("sheets g out", status=2)
