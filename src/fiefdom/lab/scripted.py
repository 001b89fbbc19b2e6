"""Short games written out by hand, for the rules that random play seldom reaches."""

from typing import Any

from msgspec import Struct

from fiefdom.core.game import Game
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.wording import ENGLISH


class Scene(Struct, frozen=True, forbid_unknown_fields=True):
    """One step. `posts` go by seat and `answers` by topic. Other questions take their defaults."""

    edit: dict[str, Any] = {}
    posts: dict[str, str] = {}
    answers: dict[str, str] = {}


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """`shows` names the orders and events that it is there for."""

    title: str
    shows: list[str]
    setup: str
    steps: list[Scene]
    house: str = ""


def scripted_game(rules: AnyRules, script: Script, seed: int) -> Game:
    game = Game.new(rules, seed=seed, setup=script.setup, house=script.house)
    for scene in script.steps:
        if scene.edit:
            game.edit(scene.edit, reason=script.title)
        for seat, post in scene.posts.items():
            problems = game.file(seat, post).problems
            assert not problems, [(script.title, p.text, ENGLISH(p.message)) for p in problems]
        game.resolve()
        while game.waiting:
            question = game.questions[0]
            game.answer(question.id, scene.answers.get(question.topic, question.default))
    return game
