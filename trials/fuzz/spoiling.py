"""Ways to spoil a valid input: by its bytes, its words, its cells, its fields or its types."""

import csv
import json
import re
from copy import deepcopy
from io import StringIO
from xml.etree import ElementTree

import tomli_w

WHOLE = [0, 0, 1, 1, -1, -1, 2, 3, 7, 20, 99, 100, 101, 999, 1000, -1000, 9999, 10**5, 10**6]
WHOLE += [10**6 - 1, 10**9, -(10**9), 10**9 + 1, 2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**30]
FLOATS = [0.0, -0.0, 0.5, -1.5, 1e-320, 1e308, float("nan"), float("inf"), float("-inf")]
FIGURES = [*map(str, WHOLE + FLOATS), "9" * 5000, "0" * 5000, "1/0", "0/1", "-1/2", "1/" + "9" * 99]
FIGURES += ["1e999999999", "1,5", "1.000", "1_0", "0x10", "+5", "−5", "101%", "-0", "1 000", "007"]
FIGURES += ["٣", "３", "²", "½", "Ⅷ", "①", "1d0", "0d6", "d1", "100d9999", "101d6", "d6-999999999"]
WORDS = [
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "x\udfff",
    "\ufffe",
    "\uffff",
    "\n",
    "\r",
    "\u2028",
    "\x85",
]
WORDS += [
    "\x1b[31m",
    "\u202e",
    "\u200b",
    "\u0301",
    "İ",
    "ß",
    "ǅ",
    "ﬃ",
    "😀",
    "王",
    "Å" * 61,
    "x" * 5000,
]
WORDS += [
    '"',
    "'",
    '""',
    "\\",
    "%",
    "%s",
    "{",
    "{0}",
    "{x.y}",
    "}",
    "<",
    "<b>",
    "&",
    "[quote]",
    "~~",
]
WORDS += [".", "..", "a.b", "/", "-", "_", "+", ",", ";", ":", "=1+1", "*", "(", "[", "?", "#", "|"]
WORDS += ["the", "a", "all", "none", "null", "true", "referee", "public", "like", "__class__"]
WORDS += ["0000", "9999", "0101", "101", "00000101", "0001-01-01", "9999-12-31T23:59:59-23:59"]
DEEP = ["[" * 5000, "[" * 900 + "]" * 900, "[" * 200 + "]" * 200, '{"a":' * 900 + "1" + "}" * 900]
SHAPES = [None, True, False, [], {}, [[]], [None], [0], [""], {"": ""}, {"a": {}}, [{}]]


def hostile(chance):
    return chance.choice(chance.choice([FIGURES, FIGURES, WORDS, WORDS, WORDS, WORDS, DEEP]))


def in_bytes(content, chance):
    spoilt = bytearray(content)
    for _ in range(chance.choice([1, 1, 2, 8])):
        at = chance.randint(0, len(spoilt))
        match chance.randrange(5):
            case 0:
                del spoilt[at:]
            case 1:
                del spoilt[at : at + chance.randint(1, 9)]
            case 2:
                spoilt[at:at] = spoilt[chance.randint(0, at) : at][:200]
            case _:
                spoilt[at : at + 1] = chance.randbytes(1)
    return bytes(spoilt)


def in_words(text, chance):
    """A figure mostly stays a figure, so that the text gets past the grammar."""
    tokens = re.findall(r"\w+|\W", text) or [""]
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        words = [at for at, token in enumerate(tokens) if token.isalnum()]
        figures = [at for at in words if tokens[at].isdigit()]
        at = chance.choice(words if words and chance.random() < 0.8 else range(len(tokens)))
        match chance.randrange(8):
            case 0 | 1 | 2 if figures:
                tokens[chance.choice(figures)] = str(chance.choice(chance.choice([WHOLE, FIGURES])))
            case 3:
                tokens[at] = chance.choice(tokens)
            case 4:
                tokens[at] = ""
            case 5:
                tokens[at] += hostile(chance)
            case 6:
                tokens[at] = f"{tokens[at][:50]} " * chance.choice([2, 30, 400])
            case _:
                tokens[at] = hostile(chance)
    return "".join(tokens)


def value_like(value, chance):
    """Mostly of the same type, so that it gets past the check of types."""
    if chance.random() < 0.2:
        return deepcopy(chance.choice(chance.choice([SHAPES, FLOATS, WHOLE, WORDS])))
    match value:
        case bool():
            return not value
        case int():
            return chance.choice(WHOLE)
        case float():
            return chance.choice(FLOATS + WHOLE)
        case str():
            return in_words(value, chance) if chance.random() < 0.5 else hostile(chance)
        case list():
            return chance.choice([[], value[:1], value[1:], value[::-1], deepcopy(value) * 2])
        case dict():
            return dict(chance.sample(list(value.items()), len(value) // 2))
    return hostile(chance)


def places(data, path=()):
    """The path of everything in nested lists and dicts."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from places(data[key], (*path, key))


def at(data, path):
    for key in path:
        data = data[key]
    return data


def some_place(data, chance):
    """Each kind of place is as likely as any other, however many records have it."""
    path = []
    while isinstance(data, dict | list) and data and not (path and chance.random() < 0.12):
        path.append(chance.choice(list(data) if isinstance(data, dict) else range(len(data))))
        data = data[path[-1]]
    return tuple(path)


def in_data(data, chance):
    data = deepcopy(data)
    for _ in range(chance.choice([1, 1, 1, 2])):
        if not (everywhere := list(places(data))):
            break
        *trail, key = chance.choice([chance.choice(everywhere), some_place(data, chance)])
        holder = at(data, trail)
        match chance.randrange(10):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[hostile(chance)] = holder.pop(key)
            case 2 | 3:  # such as another's name, where its own should be
                others = (at(data, path) for path in everywhere)
                alike = [other for other in others if type(other) is type(holder[key])]
                holder[key] = deepcopy(chance.choice(alike))
            case _:
                holder[key] = value_like(holder[key], chance)
    return data


def in_cells(text, chance, delimiter=","):
    rows = list(csv.reader(StringIO(text), delimiter=delimiter)) or [[""]]
    for _ in range(chance.choice([1, 1, 2])):
        row, other = chance.choice(rows) or [""], chance.choice(rows) or [""]
        column = chance.randrange(len(row))
        match chance.randrange(8):
            case 0:
                rows.append(list(row))
            case 1:
                row.clear()
            case 2 | 3:
                row[column] = other[column % len(other)]
            case 4:
                row[column] = hostile(chance)
            case _:
                row[column] = in_words(row[column], chance)
    out = StringIO()
    csv.writer(out, delimiter=delimiter, escapechar="\\").writerows(rows)
    return out.getvalue()


def in_xml(text, chance):
    root = ElementTree.fromstring(text)
    element = chance.choice(list(root.iter()))
    key = chance.choice(list(element.attrib) or ["id"])
    match chance.randrange(8):
        case 0:
            element.clear()
        case 1:
            element.append(deepcopy(chance.choice(list(root.iter()))))
        case 2:
            element.text = in_words(element.text or "", chance)
        case 3:
            element.attrib.pop(key, None)
        case _:
            element.set(key, in_words(element.get(key, ""), chance))
    return ElementTree.tostring(root, "unicode")


def as_json(data):
    return json.dumps(data)


def as_toml(data):
    return tomli_w.dumps(_without_nothing(data))


def _without_nothing(data):
    """TOML cannot say None."""
    if isinstance(data, dict):
        return {key: _without_nothing(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_without_nothing, data))
    return "none" if data is None else data


def as_file(text, chance):
    """In one of the encodings that users' programs choose, and now and then damaged."""
    encoding = chance.choice(["utf-8"] * 7 + ["utf-8-sig", "utf-16", "cp1252"])
    content = text.encode(encoding, "replace" if encoding == "cp1252" else "surrogatepass")
    return in_bytes(content, chance) if chance.random() < 0.1 else content
