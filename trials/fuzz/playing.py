"""What is typed during a game: posts, answers, dice, edits and calculations."""

from contextlib import suppress

from msgspec import inspect, structs

from fiefdom import Refusal
from fiefdom.core import codec
from fiefdom.core.dice import dice, read_faces
from fiefdom.core.document import Document
from fiefdom.core.orders.declaration import Clause, tag_of
from fiefdom.lab.random_play import invented, legal_orders
from fiefdom.reports import render
from trials.fuzz import spoiling
from trials.fuzz.games import prove, some_game

_MARKUP = ["[quote=A]{}[/quote]", "[b]{}[/b]", "> {}", "~~{}", "1. {}", "{}; {}", "{}, then {}"]
_AMOUNTS = [0, -1, -(10**6), 99, 1000, 10**6, 10**6, 10**9]
_WINDFALL = 500_000
"""No step pays so much, unless an amount in an order was believed."""


def _with_amounts(value, chance):
    match value:
        case bool():
            return value
        case int():
            return chance.choice(_AMOUNTS)
        case tuple():  # the same thing twice
            return tuple(_with_amounts(each, chance) for each in value) * chance.choice([1, 2])
        case Clause():
            fields = structs.asdict(value).items()
            spoilt = {k: _with_amounts(v, chance) for k, v in fields if chance.random() < 0.7}
            return structs.replace(value, **spoilt)
    return value


def _spoilt_order(line, scribe, chance):
    match chance.randrange(6):
        case 0:
            return f"{line}\n{line}"
        case 1:
            return chance.choice(_MARKUP).replace("{}", line)
        case 2 | 3:
            with suppress(Refusal, StopIteration, ValueError):  # no phrasing can say some values
                return scribe.write(_with_amounts(scribe.read(line), chance))
    return spoiling.in_words(line, chance)


def posts(rules, case):
    """Legal orders, a steward's, and another seat's, each spoilt."""
    chance = case.chance
    game = some_game(rules, chance)
    seat, other = chance.choice([*game.seats, "referee"]), chance.choice(list(game.seats))
    scribe = game.rules.scribe(game.view(seat), game.rules.wording(_language(game, chance)))
    kinds = [each for each in game.rules.orders if each.for_referee == (seat == "referee")]
    lines = list(legal_orders(game, seat, chance.choices(kinds, k=6), chance, tries=4))
    lines += map(scribe.write, invented(scribe, chance.choice(game.rules.orders), chance, 2))
    lines += game.suggest(chance.choice([seat, other])).splitlines()[:4]
    post = "\n".join(_spoilt_order(line, scribe, chance) for line in lines)
    post = spoiling.as_file(post, chance) if chance.random() < 0.2 else post
    receipt = game.file(case.given(seat), case.given(post), lang=scribe.word.lang)
    for complaint in receipt.problems + receipt.warnings:
        scribe.word(complaint.message).encode()
    if receipt.accepted:
        case.inputs[1:] = receipt.orders
        with case.accepted():
            before = game.rules.balances(game.state)
            prove(game, chance)
            for account, amount in game.rules.balances(game.state).items():
                assert seat == "referee" or amount - before.get(account, 0) < _WINDFALL, account


def _language(game, chance):
    return chance.choice(game.rules.languages)


def answers(rules, case):
    chance = case.chance
    game = some_game(rules, chance, waiting=True)
    question = chance.choice(game.questions)
    scribe = game.rules.scribe(game.view(question.seat))
    known = (*game.rules.orders, *game.rules.answers)
    kinds = [declared for declared in known if tag_of(declared) in question.accepts]
    lines = [*question.options, question.default]
    for declared in chance.sample(kinds, min(4, len(kinds))):
        lines += map(scribe.write, invented(scribe, declared, chance, 2))
    answer = _spoilt_order(chance.choice(lines), scribe, chance)
    game.answer(case.given(question.id), case.given(answer))
    with case.accepted():
        prove(game, chance)


def typed_dice(rules, case):
    chance = case.chance
    game = some_game(rules, chance)

    def faces():
        typed = ",".join(str(chance.randint(1, 6)) for _ in range(chance.choice([1, 2, 9])))
        return case.given(spoiling.in_words(typed, chance) if chance.random() < 0.7 else typed)

    game.resolve(dice=read_faces(faces()), stewards=[*game.seats, "referee"])
    for question in game.questions[:1]:
        game.answer(question.id, faces())
    with case.accepted():
        prove(game, chance)


def dice_expressions(case):
    chance = case.chance
    parts = [chance.choice(["", "2", "100"]), "d", "6", chance.choice(["", "+", "-"]), "1"]
    parts[chance.randrange(5)] = spoiling.hostile(chance)
    rolled = dice(case.given("".join(parts)))
    with case.accepted():
        faces = some_game("crown", chance).secrets[0].faces("key", rolled)
        assert len(faces) <= 100
        assert all(1 <= face <= rolled.sides for face in faces)


def some_edit(game, chance):
    data = codec.spelt_out(game.state)
    path = spoiling.some_place(data, chance)
    value = spoiling.value_like(spoiling.at(data, path), chance)
    if chance.random() < 0.3:  # what stands at the same place in another record
        alike = [other for other in spoiling.places(data) if other[-1] == path[-1]]
        value = spoiling.at(data, chance.choice(alike))
    typed = value if isinstance(value, str) else spoiling.as_json(value)
    dotted = ".".join(map(str, path))
    if chance.random() < 0.15:
        dotted = spoiling.in_words(dotted, chance)
    return {dotted: "" if chance.random() < 0.1 else typed}


def edits(rules, case):
    chance = case.chance
    game = some_game(rules, chance, waiting=chance.random() < 0.2)
    reason = spoiling.hostile(chance) if chance.random() < 0.1 else "A reason"
    game.edit(case.given(some_edit(game, chance)), reason=case.given(reason))
    with case.accepted():
        prove(game, chance, turns=1)


def _plausible(kind, words, chance):
    match kind:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, *_)):
            return _plausible(inner, words, chance)
        case inspect.IntType(ge=least, le=most):
            ends = [end for end in (least, most) if end is not None]
            return str(chance.choice([*ends, (least or 0) + 1, (least or 0) + 3, most or 10**9]))
        case inspect.BoolType():
            return chance.choice(["yes", "no"])
        case inspect.LiteralType(values=values):
            return str(chance.choice(values))
        case inspect.CollectionType(item_type=item):
            items = (_plausible(item, words, chance) for _ in range(chance.choice([1, 2, 3, 40])))
            return ",".join(items)
    word = chance.choice(chance.choice(words))
    return chance.choice([word, word, f"{chance.choice(spoiling.WHOLE)} {word}"])


def calculators(rules, case):
    chance = case.chance
    game = some_game(rules, chance)
    calculator = game.rules.calculators[case.given(chance.choice(list(game.rules.calculators)))]
    tables = codec.plain(game.tables)
    named = (spoiling.at(tables, path) for path in spoiling.places(tables) if len(path) < 3)
    words = [list(table) for table in named if table and isinstance(table, dict)]
    fields = inspect.type_info(calculator.request).fields
    typed = {
        field.name: _plausible(field.type, words, chance)
        for field in fields
        if field.required or chance.random() < 0.3
    }
    if chance.random() < 0.5:
        key = chance.choice(calculator.keys)
        typed[key] = spoiling.in_words(typed.get(key, ""), chance)
    runs = iter(range(3))
    reckoning = calculator(
        case.given(typed), game.tables, lambda toil: toil(lambda: next(runs, None) is None)
    )
    with case.accepted():
        word = game.rules.wording(_language(game, chance))
        render(Document(calculator.about, reckoning.working), "text", word).encode()
