"""Reports that are ready to paste into a forum, a chat or an e-mail."""

from io import BytesIO
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.http import HttpResponse
from django.urls import path

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.reports import FORMATS, render, report
from fiefdom.web.access import open_to
from fiefdom.web.desk.downloads import download, file_name
from fiefdom.web.visit import PUBLIC, Visit

_DIALECTS: dict[str, Words] = {
    "text": say("Plain text"),
    "markdown": say("Markdown (Discord, Reddit)"),
    "bbcode": "BBCode",
    "rpol": "RPoL",
    "html": "HTML",
}
_SUFFIXES = {"markdown": "md", "html": "html"}


class _Menu(NamedTuple):
    name: str
    label: Words
    options: dict[str, Words]
    chosen: str

    @property
    def choices(self) -> list[tuple[str, Words]]:
        return list(self.options.items())

    @classmethod
    def read(
        cls, visit: Visit, name: str, label: Words, options: dict[str, Words], usual: str = ""
    ) -> Self:
        chosen = visit.request.GET.get(name) or usual or next(iter(options))
        if chosen not in options:
            raise Refusal(say("There is no such report."))
        return cls(name, label, options, chosen)


def _menus(visit: Visit) -> dict[str, _Menu]:
    readers: dict[str, Words] = {PUBLIC: say("The public"), **visit.game.seats}
    parts: dict[str, Words] = {"whole": say("The whole report"), "latest": say("The latest step")}
    parts |= {"newspaper": say("The newspaper")} if visit.has_newspaper else {}
    dialects = {each: _DIALECTS.get(each, each) for each in FORMATS if each != "json"}
    known = dict(settings.LANGUAGES)
    languages: dict[str, Words] = {lang: known.get(lang, lang) for lang in visit.rules.languages}
    menus = [
        _Menu.read(visit, "reader", say("For"), readers),
        _Menu.read(visit, "part", say("What"), parts),
        _Menu.read(visit, "format", say("Written in"), dialects),
        _Menu.read(visit, "lang", say("Language"), languages, visit.word.lang),
    ]
    return {menu.name: menu for menu in menus}


def _post(visit: Visit, menus: dict[str, _Menu], reader: str) -> str:
    game, rules = visit.game, visit.rules
    part, format, lang = (menus[name].chosen for name in ("part", "format", "lang"))
    if rules.newspaper and part == "newspaper":
        edition = rules.newspaper(game.view(), game.tables)
        return render(edition, format, rules.wording(lang)) if edition else ""
    return report(game, reader, latest=part == "latest", format=format, lang=lang)


@open_to("referee")
def posts(visit: Visit) -> HttpResponse:
    menus = _menus(visit)
    reader = menus["reader"].chosen
    is_secret = reader != PUBLIC and menus["part"].chosen != "newspaper"
    post = _post(visit, menus, reader)
    return visit.page("desk/posts.html", menus=menus, post=post, is_secret=is_secret)


@open_to("referee")
def all_posts(visit: Visit) -> HttpResponse:
    menus, packed = _menus(visit), BytesIO()
    suffix = _SUFFIXES.get(menus["format"].chosen, "txt")
    readers = {PUBLIC: PUBLIC}
    readers |= {} if menus["part"].chosen == "newspaper" else visit.game.seats
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for n, (reader, name) in enumerate(readers.items()):
            archive.writestr(f"{n:02}-{file_name(name)}.{suffix}", _post(visit, menus, reader))
    name = f"{visit.hall.name} {visit.turn_name}"
    return download(packed.getvalue(), name, "zip", "application/zip")


ROUTES = [
    path("posts", posts, name="desk_posts"),
    path("posts/all", all_posts, name="desk_posts_all"),
]
