"""Reminders and announcements, against a Discord and a mail server of the test's own."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import override_settings

from fiefdom import Game, Refusal
from fiefdom.web import acts
from fiefdom.web.timekeeping import addresses, clock, discord
from fiefdom.web.timekeeping.models import Notice
from tests.web import clockwork
from tests.web.clockwork import DAY, FRIDAY, HOUR, MONDAY, VENTURE, WEEK, Timed, listening, together
from tests.web.host import text_of

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
USER = "80351110224678912"


@pytest.fixture
def channel():
    with listening(clockwork.Discord) as server:
        origin = f"http://127.0.0.1:{server.port}"
        server.webhook = f"{origin}/api/webhooks/1/hush?thread_id=7"
        with override_settings(WEBHOOK_ORIGINS=[origin]):
            yield server


@pytest.fixture
def mail():
    with (
        listening(clockwork.Mail) as server,
        override_settings(EMAIL_HOST="127.0.0.1", EMAIL_PORT=server.port, EMAIL_USE_TLS=False),
    ):
        yield server


@pytest.fixture
def hosted(monkeypatch, channel, mail):
    hosted = Timed(monkeypatch, answer_hours=24)
    addresses.set_webhook(hosted.hall, channel.webhook, lang="en")
    for seat, name in ((hosted.one, "one"), (hosted.other, "other"), ("referee", "referee")):
        addresses.set_contact(hosted.hall, seat, email=f"{name}@example.org", lang="en")
    return hosted


def readers(mail):
    return sorted(letter["To"].partition("@")[0] for letter in mail.got)


def outbox_of(hosted):
    return text_of(hosted.referee.get(hosted.url("desk_clock_outbox")))


def test_only_the_late_are_reminded_and_only_once(hosted, mail, channel):
    for seat, user in ((hosted.one, USER), (hosted.other, "9" * 18)):
        email = addresses.contact_of(hosted.hall, seat).email
        addresses.set_contact(hosted.hall, seat, email=email, discord_id=user, lang="en")
    hosted.file(hosted.other, VENTURE)
    for now in (FRIDAY - 2 * DAY, FRIDAY - DAY, FRIDAY - HOUR):
        hosted.tick(now)
    assert readers(mail) == ["one"]
    assert "Friday 22 March 2030, 20:00 (Europe/Oslo)" in mail.got[0].get_content()
    [message] = channel.got
    assert message["path"].endswith("?thread_id=7&wait=true")
    assert message["allowed_mentions"] == {"parse": [], "users": [USER]}
    assert f"<t:{FRIDAY.timestamp():.0f}:F>" in message["content"]
    assert message["content"].endswith(f"\n<@{USER}>")


def test_a_reminder_that_is_held_up_does_not_outlive_its_deadline(hosted, channel):
    channel.replies = [(503, {}, {})]
    hosted.tick(FRIDAY - SECOND)
    hosted.tick(FRIDAY + HOUR)
    assert ["awaited" in message["content"] for message in channel.got] == [True, False]


def test_nobody_is_reminded_when_nobody_is_late(hosted):
    hosted.all_ready()
    assert hosted.tick(FRIDAY - HOUR) == []


def test_results_are_announced_once_by_racing_workers(either_database, hosted, mail, channel):
    acts.invite(hosted.hall, hosted.one)
    with hosted.store.changing(hosted.name) as game:
        over = game.turn
        game.play(1)
    together(lambda: clock.tick(MONDAY))
    assert len(channel.got) == 1
    assert readers(mail).count("other") == readers(mail).count("referee") == 1
    letter = next(letter for letter in mail.got if letter["To"] == "other@example.org")
    assert letter["Subject"] == f"Test: Year {over} is over, and the results are in."
    assert hosted.url("report", hosted.other) in letter.get_content()
    assert "fief-" not in str([letter.get_content() for letter in mail.got]) + str(channel.got)


def test_only_the_one_asked_learns_who_is(hosted, mail, channel):
    hosted.ask_a_player()
    hosted.tick(FRIDAY)
    hosted.tick(FRIDAY + 5 * MINUTE)
    assert readers(mail) == ["one"]
    [message] = channel.got
    assert "stopped for a question" in message["content"]
    assert hosted.one not in message["content"].lower()


def test_a_question_answered_at_once_sends_no_word(hosted):
    hosted.ask_a_player()
    hosted.tick(FRIDAY)
    [question] = hosted.game.questions
    acts.answer(hosted.hall, hosted.one, question.id, question.default, seen=None)
    assert set(Notice.objects.values_list("kind", flat=True)) == {"results"}


def test_the_referee_alone_hears_once_of_a_stopped_clock(hosted, mail, channel, monkeypatch):
    monkeypatch.setattr(Game, "resolve", None)
    hosted.tick(FRIDAY)
    hosted.tick(FRIDAY + WEEK)
    assert (readers(mail), channel.got) == (["referee"], [])


def test_a_sandbox_sends_nothing(hosted):
    hosted.hall.is_sandbox = True
    hosted.hall.save()
    hosted.tick(FRIDAY - HOUR)
    hosted.tick(FRIDAY)
    assert hosted.referee.post(hosted.url("desk_clock_test")).status_code == 400
    assert (hosted.steps, Notice.objects.count()) == (1, 0)


def test_failing_services_are_tried_again_later(hosted, mail, channel):
    channel.replies, mail.replies = [(502, {}, {})] * 2, ["451 later"]
    hosted.tick(FRIDAY)
    assert hosted.steps == 1
    assert "error 502" in outbox_of(hosted)
    for minutes, tries in ((0.5, 1), (1.5, 2), (5, 2), (6, 3), (60, 3)):
        hosted.tick(FRIDAY + minutes * MINUTE)
        assert len(channel.got) == tries
    assert readers(mail) == ["one", "other", "referee"]


def test_what_cannot_be_sent_is_given_up(hosted, mail, channel):
    channel.replies, mail.replies = [(500, {}, {})] * 9, ["550 who?"]
    addresses.send_test(hosted.hall)
    for hours in (0, 1, 2, 3, 5, 10, 23, 50):
        hosted.tick(MONDAY + hours * HOUR)
    assert (len(channel.got), mail.got) == (7, [])
    assert outbox_of(hosted).count("Not sent") == 2


@pytest.mark.parametrize(
    ("reply", "tries"),
    [
        ((429, {}, {"retry_after": 20.5}), 3),
        ((429, {"Retry-After": "21"}, "slow down"), 3),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "20.5"}, {}), 2),
    ],
)
def test_discords_limits_are_obeyed(hosted, channel, reply, tries):
    channel.replies = [reply]
    addresses.send_test(hosted.hall)
    addresses.send_test(hosted.hall)
    hosted.tick(MONDAY)
    hosted.tick(MONDAY + 15 * SECOND)
    assert len(channel.got) == 1
    hosted.tick(MONDAY + 40 * SECOND)
    assert len(channel.got) == tries


def test_a_webhook_that_is_gone_is_left_alone_and_never_shown(hosted, channel, caplog):
    channel.replies = [(404, {}, {})]
    addresses.send_test(hosted.hall)
    addresses.send_test(hosted.hall)
    hosted.tick(MONDAY)
    hosted.tick(FRIDAY)
    page = hosted.referee.get(hosted.url("desk_clock")).text
    assert len(channel.got) == 1
    assert "no longer knows this webhook" in page
    assert "hush" not in page + caplog.text


def test_a_redirect_is_not_followed(hosted, channel):
    channel.replies = [(307, {"Location": channel.webhook}, {})]
    addresses.send_test(hosted.hall)
    hosted.tick(MONDAY)
    assert len(channel.got) == 1
    assert "error 307" in outbox_of(hosted)


def test_nothing_is_sent_inside_a_transaction(hosted, monkeypatch):
    post, open_ones = discord.post, []

    def watched(*message):
        open_ones.append(connection.in_atomic_block)
        return post(*message)

    monkeypatch.setattr(discord, "post", watched)
    hosted.tick(FRIDAY)
    assert open_ones == [False]


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/api/webhooks/1/a?thread_id=x",
        "https://discord.com/api/webhooks/1/a\nb",
        "https://example.org/api/webhooks/1/a",
        "https://[",
        "discord",
    ],
)
def test_only_discords_addresses_are_valid(address):
    with pytest.raises(Refusal, match="no Discord webhook"):
        discord.checked(address)


def test_a_webhook_is_kept_in_one_form():
    kept = discord.checked(" https://ptb.discordapp.com/api/webhooks/1/a-b_c/?thread_id=7&wait=0 ")
    assert kept == discord.checked(kept)
    assert kept == "https://discord.com/api/v10/webhooks/1/a-b_c?thread_id=7"


def test_a_message_stays_text_and_within_the_limit():
    assert discord.escaped("@here [a](b) <#1> ||") == "@\u200bhere \\[a\\]\\(b\\) \\<\\#1\\> \\|\\|"
    batches = discord.batches(["9" * 19] * 120)
    assert sum(map(len, batches)) == 120
    assert len(discord.content("*" * 60, "word " * 900, "https://example.org/", batches[0])) == 2000


def test_a_player_gives_an_address_and_takes_it_back(hosted):
    player, page = hosted.player(hosted.one), hosted.url("notices", hosted.one)
    for typed in ({"email": "ada@"}, {"email": "a@example.org\nBcc: b"}, {"discord_id": "ada#1"}):
        refused = player.post(page, typed)
        assert refused.status_code == 400
        assert next(iter(typed.values())) in refused.text
    player.post(page, {"email": "ada@example.org", "discord_id": USER})
    assert addresses.contact_of(hosted.hall, hosted.one) == ("ada@example.org", USER)
    addresses.forget(hosted.hall, hosted.one)
    assert addresses.contact_of(hosted.hall, hosted.one) == ("", "")


def test_a_server_without_mail_says_so(hosted):
    with override_settings(EMAIL_HOST=""):
        hosted.tick(FRIDAY)
        for page in (hosted.url("desk_clock"), hosted.url("notices", hosted.one)):
            assert "not set up to send e-mail" in hosted.referee.get(page).text
    assert Notice.objects.count() == 1
