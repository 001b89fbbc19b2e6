"""A sample campaign, played by stewards."""

from collections.abc import Iterator

from fiefdom.core.archive import save
from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Document
from fiefdom.core.game import Game
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.wording import ENGLISH
from fiefdom.reports import maps, render, report
from fiefdom.reports.compose import account, story


def demo_game(rules: AnyRules) -> Game:
    game = Game.new(rules, seats=rules.demo.seats, seed=rules.demo.seed)
    game.play(rules.demo.turns)
    return game


def _back_numbers(game: Game) -> Document:
    """Every edition, bound as one."""
    turns = range(game.history[0].turn, game.turn)
    editions = [e for turn in turns if (e := account(game, None, turn, ENGLISH).newspaper())]
    return Document(editions[-1].title, [block for e in editions for block in e.blocks])


def demo_files(rules: AnyRules) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file that shows the campaign."""
    game = demo_game(rules)
    for format, suffix in (("html", "html"), ("text", "txt")):
        yield f"chronicle.{suffix}", render(story(game), format).encode()
        for seat in (*game.seats, REFEREE):
            yield f"report-{seat}.{suffix}", report(game, seat, format=format).encode()
    for format, suffix in (("bbcode", "bbcode.txt"), ("rpol", "rpol.txt"), ("markdown", "md")):
        yield f"last-turn.{suffix}", report(game, format=format).encode()
    for lang in rules.languages[1:]:
        word = rules.wording(lang)
        yield f"chronicle-{lang}.html", render(story(game, word), "html", word).encode()
    if rules.newspaper:
        for format, suffix in (("html", "html"), ("text", "txt")):
            yield f"the-newspaper.{suffix}", render(_back_numbers(game), format).encode()
    if rules.chart:
        for viewer in (None, *game.seats):
            chart = rules.chart(game.view(viewer), game.tables)
            yield f"map-{viewer or 'public'}.svg", maps.svg(chart, ENGLISH).encode()
        yield "map-public.png", maps.png(rules.chart(game.view(), game.tables), ENGLISH)
    yield "campaign.fiefdom", save(game)
