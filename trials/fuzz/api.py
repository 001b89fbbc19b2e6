"""Every operation in /api/openapi.json, with values made from its schema and then spoilt."""

from functools import cache

from tests.web.host import stranger
from trials.fuzz import requests, samples, spoiling
from trials.fuzz.hosted import CALLERS, undone_afterwards
from trials.fuzz.playing import some_edit


@cache
def _schema():
    return stranger().get("/api/openapi.json").json()


def operations():
    paths = _schema()["paths"].items()
    return [(verb.upper(), path, each) for path, verbs in paths for verb, each in verbs.items()]


def _valid(name, schema, table, chance):
    match schema:
        case {"$ref": pointer}:
            return _valid(name, spoiling.at(_schema(), pointer.split("/")[1:]), table, chance)
        case {"anyOf": options} | {"oneOf": options} | {"allOf": options}:
            return _valid(name, chance.choice(options), table, chance)
        case {"const": value}:
            return value
        case {"enum": values}:
            return chance.choice(values)
        case {"properties": fields}:
            wanted = (f for f in fields if f in schema.get("required", ()) or chance.random() < 0.4)
            return {field: _valid(field, fields[field], table, chance) for field in wanted}
        case {"type": "object"}:
            return some_edit(table.game, chance)
        case {"items": item}:
            return [_valid(name, item, table, chance) for _ in range(chance.randint(1, 2))]
        case {"format": "binary"}:
            return samples.file_for(name, table, chance)
        case {"type": "string"}:
            return samples.text_for(name, table, chance)
        case {"type": "integer"}:
            return table.hall.pk if name == "game" else chance.randint(1, 3)
        case {"type": "boolean"}:
            return chance.random() < 0.5
    return None


def _body(operation, table, chance):
    for media, content in operation.get("requestBody", {}).get("content", {}).items():
        valid = _valid("", content["schema"], table, chance)
        if media == "application/json":
            data = spoiling.in_data([valid], chance) if chance.random() < 0.9 else [valid]
            return spoiling.as_json(data)[1:-1].encode(), media
        pairs = [
            (name, samples.spoilt(each, chance) if chance.random() < 0.4 else each)
            for name, value in valid.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        return requests.multipart(pairs)
    return b"", "application/json"


def calls(tables, case):
    """An operation is tried the more often, the more it takes in."""
    chance = case.chance
    table, caller = chance.choice(tables), case.given(chance.choice(CALLERS))
    weights = [len(each["parameters"]) + 12 * ("requestBody" in each) for *_, each in operations()]
    method, address, operation = chance.choices(operations(), weights)[0]
    query = []
    for parameter in operation["parameters"]:
        name, in_path = parameter["name"], parameter["in"] == "path"
        value = _valid(name, parameter["schema"], table, chance)
        if chance.random() < (0.06 if in_path else 0.4):
            value = samples.spoilt(value, chance)
        if in_path:
            address = address.replace(f"{{{name}}}", requests.in_address(value))
        elif value is not None and chance.random() < 0.6:
            query.append((name, value))
    address += f"?{requests.encoded(query)}"
    token = {"authorization": f"Bearer {table.tokens[caller]}"} if caller in table.tokens else {}
    body = _body(operation, table, chance)
    with undone_afterwards():
        response = requests.send(stranger(), case, method, address, *body, **token)
        case.is_accepted = response.status_code < 300
        if case.is_accepted and method != "GET":  # what was stored must not break the desk
            page = chance.choice(["", "players", "log", "clock"])
            requests.send(
                table.browser("referee"), case, "GET", f"/games/{table.hall.pk}/desk/{page}"
            )
