"""What a field of the API, a form or a command might hold, going by its name."""

from fiefdom import save
from fiefdom.exchange import sheets
from trials.fuzz import maps, spoiling
from trials.fuzz.founding import some_house_rules
from trials.fuzz.games import crowded


def text_for(name, table, chance):
    game, rules = table.game, table.game.rules.name
    asked = [question for question in game.questions if question.seat == table.seat]
    question = next(iter(asked + game.questions), None)
    match name:
        case "post" | "orders":
            return game.suggest(table.seat)
        case "seat" | "chair":
            return table.seat
        case "rules":
            return rules
        case "setup":
            return crowded(rules)
        case "house":
            return spoiling.as_toml(some_house_rules(rules, chance))
        case "question" if question:
            return question.id
        case "answer" | "text" if question:
            return chance.choice([question.default, *question.options])
        case "pasted":
            return file_for("files", table, chance)[1].decode()
    usual = {"lang": "nb", "zone": "Europe/Oslo", "email": "ada@example.org", "dice": "4,3"}
    usual |= {"temperament": "builder", "format": "text", "at": "20:00", "day": "2999-01-31"}
    return (usual | {"due": "2999-01-31T19:00:00Z"}).get(name, "Ada")


def file_for(name, table, chance):
    """Its name and content."""
    match name:
        case "archive":
            return "game.fief", save(table.game)
        case "map":
            return "map.txt", maps.some_map(chance.choice(list(maps.FORMATS)), chance)
        case "files":
            return chance.choice(list(sheets.as_csv(table.game).items()))
    text = text_for("house" if name == "file" else name, table, chance)
    return f"{name}.toml", spoiling.as_file(text, chance)


def spoilt(value, chance):
    """Of a field in a form or a query: text, or a file."""
    if not isinstance(value, tuple):
        text = str(value)
        return (
            spoiling.in_words(text, chance) if chance.random() < 0.4 else spoiling.hostile(chance)
        )
    name, content = value
    if chance.random() < 0.5:
        return spoiling.in_words(name, chance), content
    return name, spoiling.in_bytes(content, chance)
