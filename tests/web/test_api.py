"""Playing and refereeing by the API."""

import re
from hashlib import sha256
from io import BytesIO

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import MULTIPART_CONTENT

from fiefdom import rule_sets
from fiefdom.reports.formats import FORMATS
from fiefdom.web import acts
from fiefdom.web.desk import powers
from fiefdom.web.models import Hall, Key
from tests.web.bots import Bot
from tests.web.host import Hosted, stranger, text_of


@pytest.fixture
def host():
    return Hosted()


@pytest.fixture
def referee(host):
    return Bot.of_referee().at(f"games/{host.hall.pk}")


@pytest.fixture
def maren(host):
    return Bot.of_seat(host.hall, "maren")


@pytest.mark.parametrize("rules", rule_sets())
def test_bots_play_a_turn(rules):
    made = Bot.of_referee().post("games", name="Bots", rules=rules, seats=3, seed="1")
    referee = Bot.of_referee().at(f"games/{made['id']}")
    status = start = referee.get()
    bots = {seat: Bot.of_seat(Hall.named("Bots"), seat) for seat in start["seats"]}
    bots["referee"] = referee.at("as/referee")
    filed = 0
    while status["turn"] == start["turn"] or status["waiting"]:
        for bot in bots.values():
            seen = bot.get()
            for question in seen["questions"][:1]:
                reply = {"question": question["id"], "answer": question["default"]}
                bot.post("answer", **reply, occasion=seen["occasion"])
            if not status["waiting"] and status["step"] in (0, 1):
                advice = bot.get("suggestion")
                receipt = bot.post(
                    "orders", post="\n".join(advice["orders"]), stamp=advice["stamp"]
                )
                assert (receipt["filed"], receipt["problems"]) == (True, [])
                assert bot.get("orders")["orders"] == [each["text"] for each in receipt["accepted"]]
                assert bot.post("ready", ready=True, occasion=seen["occasion"])["ready"]
                filed += len(receipt["accepted"])
        if status["waiting"]:
            status = referee.get()
        else:
            if rules == "crown" and status["step"]:
                bots["referee"].post("orders", post="pass a year")
            status = referee.post("resolve", revision=status["revision"])
    assert filed
    assert referee.get("verify") == {"ok": True, "differences": []}
    assert sum(line["kind"] == "step" for line in referee.get("log")) == status["step"]


@pytest.mark.parametrize("rules", rule_sets())
def test_a_seat_reads_all_that_it_needs_to_write_orders(rules):
    host = Hosted(rules, turns=1)
    seat, name = next(iter(host.game.seats.items()))
    bot = Bot.of_seat(host.hall, seat)
    assert name in str(bot.get("view"))
    assert name in bot.get("report")["title"]
    assert bot.get("rulebook")["blocks"]
    declared, registers = {each["id"]: each for each in bot.get("declarations")}, bot.get("names")
    fields = [field for each in declared.values() for field in each["fields"]]
    assert {f["names"] for f in fields if f["kind"] == "name"} <= set(registers)
    assert {id for f in fields if f["kind"] == "clause" for id in f["choices"]} <= set(declared)
    assert all(each["example"] for each in declared.values() if each["role"] == "order")
    drawn = bot.send("get", "map")
    assert (drawn.status_code, "<svg" in drawn.text) in [(200, True), (400, False)]
    assert (drawn.status_code == 200) == bool(host.game.rules.chart)


def test_documents_come_in_every_format_and_language():
    bot = Bot.of_seat(Hosted("borgherre").hall, "torvald")
    reports = {bot.send("get", "report", {"format": format}).text for format in FORMATS}
    assert len(reports) == len(FORMATS)
    assert all("Torvald" in report for report in reports)
    by_header = bot.send("get", "report", headers={"accept-language": "nb"}).json()
    assert bot.get("report") != bot.get("report", lang="nb") == by_header
    assert bot.refused("get", "report", lang="xx")[0] == 400
    assert bot.send("get", "map", {"format": "png"}).content.startswith(b"\x89PNG")


def test_the_referee_reads_the_public_newspaper():
    host = Hosted("eden", turns=1, seats=2)
    public = Bot.of_referee().at(f"games/{host.hall.pk}/as/public")
    assert public.get("report", part="newspaper")["blocks"]
    assert public.refused("get", "orders")[0] == 403


def test_a_rivals_orders_and_calls_change_nothing_that_a_seat_reads(host, maren):
    def read():
        return [maren.get(address) for address in ("", "orders", "view", "report", "names")]

    before = read()
    for _ in range(3):
        host.store.file(host.name, "corvin", 'attempt "Fly"')
    assert read() == before
    assert maren.post("orders", post='attempt "Swim"')["stamp"] == "1.0.1"
    acts.resolve(host.hall, against=None)
    (call, *_) = host.game.questions
    assert (maren.get()["waiting"], maren.get()["questions"]) == (True, [])
    assert maren.refused("post", "answer", question=call.id, answer=call.default)[0] == 409


def test_a_check_tells_of_each_line_and_keeps_nothing(maren):
    receipt = maren.post("check", post='Greetings!\nattempt "Fly"\nennoble Nobody')
    lines = [[each["line"] for each in receipt[key]] for key in ("ignored", "accepted", "problems")]
    assert (lines, receipt["filed"]) == ([[1], [2], [3]], False)
    assert maren.get("orders")["orders"] == []


def test_stale_writes_are_refused(referee, maren):
    stamp, occasion = maren.get("orders")["stamp"], maren.get()["occasion"]
    maren.post("orders", post='attempt "Fly"', stamp=stamp)
    assert maren.refused("post", "orders", post='attempt "Swim"', stamp=stamp)[0] == 409
    revision = referee.get()["revision"]
    referee.post("resolve", revision=revision, defaults=True)
    assert referee.refused("post", "undo", revision=revision)[0] == 409
    assert maren.refused("post", "ready", ready=True, occasion=occasion)[0] == 409
    assert referee.post("undo")["step"] == 0
    assert maren.get("orders")["orders"] == ['attempt "Fly"']


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("{", "not JSON"),
        ('{"post": "\\ud800"}', "not JSON"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        ("", "body"),
        ("[]", "body"),
        ('{"post": 3}', "body.post"),
        ('{"post": "", "stmap": "1.0.0"}', "body.stmap"),
        ('{"post": "", "stamp": "1.0"}', "body.stamp"),
    ],
)
def test_a_misshapen_body_is_named(maren, body, told):
    response = maren.send("post", "orders", body)
    assert (response.status_code, told in response.json()["error"]) == (400, True)


def test_every_error_has_one_shape(maren):
    assert maren.refused("get", "nothing")[0] == 404
    assert maren.refused("delete", "orders")[0] == 405
    assert maren.refused("get", "report", turn=99)[0] == 400
    assert maren.refused("post", "orders", post="x" * 5_000_000)[0] == 413
    assert Bot("fief-0").refused("get", "games")[0] == 401


def test_a_failing_store_is_not_blamed_on_the_caller(maren):
    with connection.cursor() as cursor:
        cursor.execute("drop table campaigns_line")
    assert maren.refused("get", "orders")[0] == 503


def test_a_preview_keeps_nothing_and_is_published_only_as_it_was_seen(referee, maren):
    moves = [{"type": "resolve"}, {"type": "take_defaults"}]
    maren.post("orders", post='attempt "Swim"')
    seal = referee.post("preview", moves=moves)["seal"]
    maren.post("orders", post='attempt "Fly"')
    assert referee.refused("post", "publish", moves=moves, seal=seal)[0] == 409
    shown = referee.post("preview", moves=moves)
    assert ("Fly" in shown["news"], shown["made"], referee.get()["step"]) == (True, 2, 0)
    assert referee.post("publish", moves=moves, seal=shown["seal"])["step"] == 1


def test_a_referee_edits_and_reveals(referee):
    referee.post("edit", changes={"players.maren.favour": "2"}, reason="A boon")
    assert referee.get("state")["players"]["maren"]["favour"] == 2
    commitment = referee.get()["commitment"]
    (revealed,) = referee.post("reveal")
    assert sha256(revealed["secret"].encode()).hexdigest() == commitment


def test_a_game_is_exported_imported_and_copied(referee):
    anywhere = Bot.of_referee()
    form = {"name": "Again", "archive": BytesIO(referee.send("get", "archive").content)}
    again = anywhere.send("post", "games/import", form, content_type=MULTIPART_CONTENT).json()
    assert anywhere.get(f"games/{again['id']}/state") == referee.get("state")
    sandbox = referee.post("sandbox", name="What if")
    assert [game["name"] for game in anywhere.get("games")] == ["Again", "Test", "What if"]
    anywhere.call("delete", f"games/{sandbox['id']}")
    assert referee.refused("delete")[0] == 400
    assert len(anywhere.get("games")) == 2


def test_a_referee_seats_players_the_steward_and_spectators(host, referee, maren):
    link = referee.post("players/maren/invitation")["link"]
    assert maren.refused("get")[0] == 401
    assert stranger().post(link).status_code == 303
    referee.call("patch", "players/maren", player="Ada")
    seated = referee.call("patch", "players/maren", email="ada@example.org", has_steward=True)
    assert (seated["player"], seated["is_invited"], seated["has_steward"]) == ("Ada", True, True)
    seated = referee.call("patch", "players/maren", temperament="Warlord")
    assert (seated["has_steward"], seated["temperament"]) == (True, "warlord")
    assert seated in referee.get("players")
    referee.call("delete", "players/maren/invitation")
    assert stranger().post(link).status_code == 404
    assert referee.refused("patch", "players/nobody")[0] == 400
    assert referee.call("patch", is_public=True)["is_public"]
    assert stranger().get(host.url("table", "public")).status_code == 200


def test_a_deadline_is_set_and_extended_once(referee, maren):
    plan = {"zone": "Europe/Oslo", "day": "2999-01-05", "at": "20:00", "every": 7}
    due = referee.call("put", "schedule", plan=plan)["due"]
    assert due == "2999-01-05T19:00:00Z"
    for _ in range(2):
        referee.post("schedule/extend", due=due, hours=24)
    assert maren.get()["due"] == referee.post("schedule/resume")["due"] == "2999-01-06T19:00:00Z"
    assert referee.refused("put", "schedule", plan={"zone": "Mars"})[0] == 400
    assert referee.refused("post", "schedule/extend", due="2999-01-05T19:00", hours=1)[0] == 409


def test_the_time_for_answers_is_extended(referee, maren):
    referee.call("put", "schedule", plan={"answer_hours": 2, "calls_wait": False})
    maren.post("orders", post='attempt "Fly"')
    referee.post("resolve")
    due = referee.get("schedule")["answers_due"]
    assert referee.post("schedule/extend", due=due, hours=1)["answers_due"] > due


def test_the_schema_describes_every_route_and_its_parameters():
    schema = stranger().get("/api/openapi.json").json()
    assert "/api/games/{game}/as/{seat}/orders" in schema["paths"]
    for address, operations in schema["paths"].items():
        for operation in operations.values():
            declared = {each["name"] for each in operation["parameters"] if each["in"] == "path"}
            assert declared == set(re.findall(r"{(\w+)}", address))
            assert (bool(operation["description"]), operation["security"]) == (
                True,
                [{"Token": []}],
            )


def token_from(client, page):
    return re.search(r"fief-\w+", client.post(page, {"make": "yes"}).text)[0]


@pytest.mark.parametrize("seat", ["maren", "referee"])
def test_a_token_is_shown_once_and_can_be_revoked(host, seat):
    client = host.referee if seat == "referee" else host.player(seat)
    page = host.url("desk_api") if seat == "referee" else host.url("bots", seat)
    bot = Bot(token_from(client, page))
    assert [(game["name"], game["seat"]) for game in bot.get("games")] == [("Test", seat)]
    shown = client.get(page)
    assert (bot.token in shown.text, "Last used" in text_of(shown)) == (False, True)
    revoking = {"revoke": Key.objects.get(kind="api").digest}
    host.player("corvin").post(host.url("bots", "corvin"), revoking)
    assert bot.get("games")
    client.post(page, revoking)
    assert bot.refused("get", "games")[0] == 401


def test_a_seat_has_ten_tokens_at_most(host):
    player, page = host.player("maren"), host.url("bots", "maren")
    statuses = [player.post(page, {"make": "yes"}).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [400]


def test_a_referee_who_leaves_keeps_no_way_in(host, referee):
    as_maren = Bot(token_from(host.referee, host.url("bots", "maren")))
    assert as_maren.refused("post", "games", name="Mine", rules="crown")[0] == 403
    assert as_maren.refused("get", f"games/{host.hall.pk}")[0] == 403
    host.hall.referees.add(User.objects.create(username="heir"))
    powers.remove_referee(host.hall, "ref")
    assert (referee.refused("get")[0], as_maren.refused("get", "games")[0]) == (403, 401)


def test_sheets_go_out_and_come_back(host, referee):
    assert referee.get("sheets")["players.csv"].startswith("Player,Rank,")

    def send(**more):
        form = {"files": SimpleUploadedFile("players.csv", b"Player,Ducats\nMaren,9"), **more}
        return referee.send("post", "sheets", form, content_type=MULTIPART_CONTENT)

    seen = send().json()
    assert (seen["changes"][0]["which"], seen["applied"]) == ("Maren", False)
    assert send(reason="A gift", revision=seen["revision"] + 1).status_code == 409
    assert send(reason="A gift", revision=seen["revision"]).json()["applied"]
    assert host.game.state.treasuries["maren"].ducats == 9


def test_an_invitation_is_no_api_token(host):
    token = acts.invite(host.hall, "maren").rpartition("/")[2]
    assert Bot(token).refused("get", "games")[0] == 401
