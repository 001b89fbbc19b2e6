"""What the notices say, and who gets them. They hold no secret of the game, and no token."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse

from fiefdom.core.audience import REFEREE
from fiefdom.core.registry import find_rules
from fiefdom.core.text import Text, say
from fiefdom.web.language import game_wording, page_wording
from fiefdom.web.models import Chair, Hall
from fiefdom.web.timekeeping import discord
from fiefdom.web.timekeeping.models import CHANNEL, Channel, Kind, Mention, Notice
from fiefdom.web.timekeeping.moments import written
from fiefdom.web.timekeeping.timetable import Timetable
from fiefdom.web.visit import PUBLIC

_TIME_TO_ANSWER_UNTOLD = timedelta(minutes=2)
"""Those who fight a battle at their screens need no letter at each blow."""


@dataclass(frozen=True)
class _News:
    """The sentences may have the blanks `{turn}` and `{when}`, which are filled for each reader.
    `timed` is left out where there is no `when`."""

    kind: Kind
    headline: Text
    timed: Text | None = None
    when: datetime | None = None
    turn: int | None = None
    page: str = "table"
    delay: timedelta = timedelta()


@dataclass
class Herald:
    """It only fills the outbox, in the transaction of whatever it tells of."""

    hall: Hall
    timetable: Timetable
    now: datetime

    def announce_turn(self, turn: int) -> None:
        self._announce(say("{turn} is over, and the results are in."), turn)

    def announce_step(self) -> None:
        self._announce(say("{turn} has moved on, and the results are in."), None)

    def _announce(self, headline: Text, turn: int | None) -> None:
        timed = say("The next deadline is {when}.")
        news = _News("results", headline, timed, self.timetable.due, turn, "report")
        self._write(news, [*self.timetable.seen.seats, REFEREE])
        self._post(news)

    def remind(self, late: Collection[str]) -> None:
        """The channel is told of nobody who has not asked to be mentioned there."""
        if not late:
            return
        due, timed = self.timetable.due, say("The deadline is {when}.")
        self._write(_News("reminder", say("Your orders for {turn} are not in."), timed, due), late)
        consenting = Mention.objects.filter(hall=self.hall, seat__in=late).order_by("pk")
        users = list(consenting.values_list("discord_id", flat=True).distinct())
        for batch in discord.batches(users):
            self._post(_News("reminder", say("Orders for {turn} are awaited."), timed, due), batch)

    def ask(self, newly_asked: set[str]) -> None:
        """Who is asked, and what, can betray a battle or a plot: the channel hears neither."""
        timetable = self.timetable
        still_asked = set(timetable.seen.questions.values())
        self.withdraw("question", but=still_asked - newly_asked | _channel_for(still_asked))
        when = timetable.answer_by()
        timed, delay = say("Unanswered, it takes its default {when}."), _TIME_TO_ANSWER_UNTOLD
        yours = say("{turn} is waiting for your answer.")
        self._write(_News("question", yours, timed, when, delay=delay), newly_asked - {REFEREE})
        if REFEREE in newly_asked:
            lapses = None if timetable.plan.calls_wait else when
            self._write(_News("question", yours, timed, lapses, delay=delay), [REFEREE])
        if _channel_for(newly_asked):
            self._unsent("question").filter(seat=CHANNEL).delete()
            whose = say("{turn} has stopped for a question. See whether it is yours.")
            self._post(_News("question", whose, timed, when, delay=delay))

    def report_trouble(self) -> None:
        self._write(
            _News("trouble", say("{turn} could not be run. The clock has stopped.")), [REFEREE]
        )

    def test(self) -> int:
        """To the referee and the channel. Gives the number of notices."""
        news = _News("test", say("This is a test. Notices will come this way."))
        return self._write(news, [REFEREE]) + self._post(news)

    def _unsent(self, kind: Kind) -> QuerySet[Notice]:
        return Notice.objects.filter(hall=self.hall, kind=kind, next_try__isnull=False)

    def withdraw(self, kind: Kind, but: Iterable[str] = ()) -> None:
        self._unsent(kind).exclude(seat__in=but).delete()

    def _write(self, news: _News, seats: Collection[str]) -> int:
        if self.hall.is_sandbox or not settings.EMAIL_HOST:
            return 0
        chairs = self.hall.chairs.filter(seat__in=seats).exclude(email="")
        return len(Notice.objects.bulk_create(self._letter(news, chair) for chair in chairs))

    def _letter(self, news: _News, chair: Chair) -> Notice:
        seat, lang, word = chair.seat, chair.language, page_wording(chair.language)
        when = written(news.when, ZoneInfo(self.timetable.plan.zone), lang) if news.when else ""
        sentences = self._sentences(news, lang, self._turn_name(news, lang), when)
        link = self._link("desk") if seat == REFEREE else self._link(news.page, seat=seat)
        way_out = say("To stop these messages: {link}", link=self._link("notices", seat=seat))
        way_in = say("In a new browser, first open the invitation that the referee sent you.")
        footer = [way_out] if seat == REFEREE else [way_in, way_out]
        notice = self._notice(news, seat)
        notice.subject = " ".join(f"{self.hall.name}: {sentences[0]}".split())
        notice.body = "\n\n".join([" ".join(sentences), link, "\n".join(map(word, footer))])
        return notice

    def _post(self, news: _News, users: Sequence[str] = ()) -> int:
        channel = Channel.objects.filter(hall=self.hall, is_gone=False).first()
        if self.hall.is_sandbox or channel is None:
            return 0
        turn = discord.escaped(self._turn_name(news, channel.language))
        when = discord.timestamp(news.when) if news.when else ""
        words = " ".join(self._sentences(news, channel.language, turn, when))
        # A channel has no seat. The front page leads each reader to their own.
        link = (
            self._link("table", seat=PUBLIC) if self.hall.is_public else f"{settings.PUBLIC_URL}/"
        )
        notice = self._notice(news, CHANNEL)
        notice.body = discord.content(self.hall.name, words, link, users)
        notice.mentions = list(users)
        notice.save()
        return 1

    def _notice(self, news: _News, seat: str) -> Notice:
        first_try = self.now + news.delay
        return Notice(hall=self.hall, seat=seat, kind=news.kind, made=self.now, next_try=first_try)

    def _sentences(self, news: _News, lang: str, turn: str, when: str) -> list[str]:
        said = [news.headline, *([news.timed] if news.timed and when else [])]
        return [page_wording(lang)(Text(s.say, {"turn": turn, "when": when})) for s in said]

    def _turn_name(self, news: _News, lang: str) -> str:
        rules = find_rules(self.hall.campaign.rules)
        turn = self.timetable.seen.turn if news.turn is None else news.turn
        return game_wording(rules, lang)(rules.turn_name(turn))

    def _link(self, page: str, **seat: str) -> str:
        return str(settings.PUBLIC_URL) + reverse(page, kwargs={"game": self.hall.pk, **seat})


def _channel_for(asked: set[str]) -> set[str]:
    return {CHANNEL} if asked - {REFEREE} else set()
