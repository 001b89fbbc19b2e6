"""Coming in: invitation links, accounts, and what a seat then sees."""

import pytest
from django.contrib.auth.models import User
from django.test import override_settings

from fiefdom import Game, rule_sets
from fiefdom.campaigns import open_store
from fiefdom.web import acts, throttle
from fiefdom.web.models import Key
from tests.shell import data, refusal
from tests.web.host import Hosted, signed_in, stranger, text_of

PASSWORDS = {"password1": "a long march north", "password2": "a long march north"}


@pytest.fixture(autouse=True)
def _quick_hashing():
    with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
        yield


@pytest.fixture
def host():
    return Hosted()


def test_a_link_preview_neither_enters_nor_uses_the_link_up(host):
    link, previewer, player = acts.invite(host.hall, "maren"), stranger(), stranger()
    assert "Take your seat" in text_of(previewer.get(link))
    assert previewer.get(host.url("table", "maren")).status_code == 403
    assert Key.objects.get().used is None
    assert "Your orders" in text_of(player.post(link, follow=True))


def test_one_link_serves_a_phone_and_a_laptop_until_it_is_revoked(host):
    link, devices = acts.invite(host.hall, "maren"), [stranger(), stranger()]
    assert [device.post(link, follow=True).status_code for device in devices] == [200, 200]
    acts.revoke(host.hall, "maren")
    assert [device.get(host.url("table", "maren")).status_code for device in devices] == [403, 403]
    assert stranger().post(link).status_code == 404


def test_only_the_hash_of_a_token_is_stored(host, home):
    token = acts.invite(host.hall, "maren").rpartition("/")[2]
    stranger().post(f"/join/{token}")
    assert not any(token.encode() in file.read_bytes() for file in home.iterdir())


def test_a_browser_can_hold_seats_in_several_games(host):
    other, client = Hosted("borgherre", name="North"), host.player("maren")
    client.post(acts.invite(other.hall, "torvald"))
    listed = text_of(client.get("/"))
    assert "Test Maren" in listed
    assert "North Torvald" in listed


def test_the_first_account_referees_games_made_by_command_but_nobody_elses(host):
    open_store().create("Plain", Game.new("crown", seed=1))
    link, client = data("account")["link"], stranger()
    listed = text_of(client.post(link, {"username": "Ada", **PASSWORDS}, follow=True))
    assert ("Plain" in listed, "Test" in listed) == (True, False)
    assert client.get(host.url("desk")).status_code == 403
    assert stranger().post(link, {"username": "Eve", **PASSWORDS}).status_code == 404


def test_a_weak_password_leaves_the_link_unspent(host):
    link = acts.link_to(Key.cut("enrolment", host.hall))
    weak = {"username": "Bo", "password1": "password", "password2": "password"}
    assert "too common" in text_of(stranger().post(link, weak))
    signed_in("bo").post(link)
    assert host.hall.referees.filter(username="bo").exists()


def test_a_forgotten_password_is_replaced_by_way_of_the_command_line(host):
    client = stranger()
    client.post(data("account REF")["link"])
    client.post("/account", {f"new_{key}": word for key, word in PASSWORDS.items()})
    assert User.objects.get(username="ref").check_password(PASSWORDS["password1"])
    assert 'Did you mean "ref"?' in refusal("account reff")


def test_signing_in_is_rate_limited(host):
    User.objects.create_user("ada", password="right")
    client, wrong = stranger(), {"username": "ada", "password": "wrong"}
    for _ in range(throttle.SIGNING_IN.most):
        assert client.post("/sign-in", wrong).status_code == 200
    refused = client.post("/sign-in", wrong | {"password": "right"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")


@pytest.mark.parametrize("rules", rule_sets())
def test_a_seat_can_read_its_pages(rules):
    host = Hosted(rules, turns=1)
    seat, name = next(iter(host.game.seats.items()))
    player = host.player(seat)
    for page in ("table", "realm", "report", "newspaper", "rules"):
        assert name in text_of(player.get(host.url(page, seat)))
    assert "what happened" in text_of(player.get(host.url("report", seat), {"turn": 1}))
    assert "no turn 99" in text_of(player.get(host.url("report", seat), {"turn": 99}))
    assert player.get(host.url("report", seat), {"turn": "x"}).status_code == 400


def test_spectators_are_kept_out_until_let_in(host):
    assert stranger().get(host.url("table", "public")).status_code == 403
    host.hall.is_public = True
    host.hall.save()
    assert "Spectator" in text_of(stranger().get(host.url("table", "public")))
    assert stranger().get(host.url("orders", "public")).status_code == 403


def test_a_figure_opens_to_its_terms():
    host = Hosted("borgherre", turns=1)
    page = host.player("torvald").get(host.url("report", "torvald")).text
    assert '<details class="sum"><summary>' in page
    assert ">Working<" not in page


def test_what_users_write_stays_text():
    host = Hosted(name="<i>Keep")
    host.store.file(host.name, "maren", 'attempt "<script>alert(1)</script>"')
    page = host.player("maren").get(host.url("table", "maren")).text
    assert "&lt;script&gt;alert" in page
    assert "<i>Keep" not in page
    enrolment = stranger().get(acts.link_to(Key.cut("enrolment", host.hall))).text
    assert "help referee &lt;i&gt;Keep" in enrolment


def test_an_answer_from_before_an_undo_is_refused_and_keeps_its_text(host):
    host.store.file(host.name, "maren", 'attempt "Fly"')
    with host.store.changing(host.name) as game:
        game.resolve()
        seen = {"question": game.questions[0].id, "occasion": "2.0", "text": "my long answer"}
        game.undo()
        game.resolve()
    response = host.referee.post(host.url("answer", "referee"), seen)
    assert (response.status_code, "my long answer" in response.text) == (409, True)


def test_a_player_cannot_answer_the_referees_call(host):
    host.store.file(host.name, "maren", 'attempt "Fly"')
    acts.resolve(host.hall, against=None)
    (call,) = host.game.questions
    form = {"question": call.id, "occasion": "2.0", "option": call.default}
    assert host.player("maren").post(host.url("answer", "maren"), form).status_code == 409
    assert host.game.questions == [call]


def test_the_steward_plays_a_seat_that_is_handed_to_it():
    host = Hosted("eden")
    chair = host.hall.chair("gorgoth")
    chair.has_steward = True
    chair.save()
    acts.resolve(host.hall, against=None, defaults=True)
    assert {filed.seat for filed in host.game.head.orders} == {"gorgoth"}
