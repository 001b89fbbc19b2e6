"""A visitor who wanders from page to page, and spoils the forms and links that they offer."""

from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import get_resolver

from trials.fuzz import requests, samples
from trials.fuzz.hosted import CALLERS, undone_afterwards

_LIVE = ("formaction", "hx-post", "hx-get")


class _Offers(HTMLParser):
    """A form's `fields` are each a name and the values that the page proposes for it."""

    def __init__(self, page):
        super().__init__()
        self.links, self.forms, self._form, self._textarea = [], [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = {key: value or "" for key, value in attributes}
        self.links += [given[key] for key in ("href", "hx-get") if "?" in given.get(key, "")]
        if tag == "form":
            self._form = {"fields": [], "buttons": [], "addresses": [given.get("action", "")] * 3}
            self._form["method"] = given.get("method", "get").upper()
            self.forms.append(self._form)
        if not (form := self._form):
            return
        form["addresses"] += [given[key] for key in _LIVE if key in given]
        if tag == "button" and "name" in given:
            form["buttons"].append((given["name"], given.get("value", "")))
        elif tag == "option" and form["fields"]:
            form["fields"][-1][2].extend(
                [given.get("value", "")] * (1 + 99 * ("selected" in given))
            )
        elif tag in ("input", "select", "textarea") and "name" in given:
            is_left_clear = given.get("type") in ("checkbox", "radio") and "checked" not in given
            kind = "clear" if is_left_clear else given.get("type", tag)
            values = [given.get("value", "on" * (kind == "checkbox"))] if tag == "input" else []
            form["fields"].append((given["name"], kind, values))
            self._textarea = values if tag == "textarea" else None

    def handle_data(self, data):
        if self._textarea is not None:
            self._textarea.append(data)

    def handle_endtag(self, tag):
        self._textarea, self._form = None, None if tag == "form" else self._form


def _routes(patterns=None, start="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = start + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from _routes(pattern.url_patterns, route)
        elif not route.startswith("/api/"):
            yield route


def _some_page(table, caller, chance):
    routes = [route for route in _routes() if caller == "referee" or "/desk/" not in route]
    seats = [table.seat] * 3 + ["referee", "public"] * (caller != "player")
    address = chance.choice(routes)
    for blank, value in {
        "<int:game>": table.hall.pk,
        "<str:seat>": chance.choice(seats),
        "<str:chair>": table.seat,
        "<str:name>": chance.choice(list(table.game.rules.calculators)),
        "<str:token>": "token",
    }.items():
        value = samples.spoilt(value, chance) if chance.random() < 0.02 else value
        address = address.replace(blank, requests.in_address(value))
    return address


def _filled(form, table, chance):
    pairs, blank_ones = [], chance.choice([0, 0.8]) if len(form["fields"]) < 20 else 0
    for name, kind, values in form["fields"]:
        if kind == "file":
            pairs += [(name, samples.file_for(name, table, chance))] * (chance.random() < 0.7)
        elif kind != "clear" or chance.random() < 0.1:
            value = chance.choice(values or [""])
            if not value.strip() and kind != "hidden" and chance.random() < blank_ones:
                value = "2" if kind == "number" else samples.text_for(name, table, chance)
            pairs.append((name, value))
    return pairs + chance.sample(form["buttons"], min(1, len(form["buttons"])))


def _spoilt(pairs, chance):
    pairs = [pair for pair in pairs if pair[0] != "csrfmiddlewaretoken"] or [("turn", "1")]
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        at = chance.randrange(len(pairs))
        name, value = pairs[at]
        match chance.randrange(10):
            case 0:
                pairs[at] = samples.spoilt(name, chance), value
            case 1:
                pairs.append(pairs[at])
            case _:
                pairs[at] = name, samples.spoilt(value, chance)
    return pairs


def _next_request(page, here, table, chance):
    """Its method, address and fields."""
    offers = _Offers(page)
    forms = [
        form for form in offers.forms if form["addresses"][0] not in ("/language", "/sign-out")
    ]
    if offers.links and chance.random() < (0.4 if forms else 0.9):
        link = urlsplit(urljoin(here, chance.choice(offers.links)))
        return "GET", link.path, parse_qsl(link.query)
    if forms := forms or offers.forms:
        form = chance.choice(forms)
        address = urljoin(here, chance.choice(form["addresses"]))
        return form["method"], address, _filled(form, table, chance)
    return chance.choice(["GET", "POST"]), here, []


def visits(tables, case):
    chance = case.chance
    table, caller = chance.choice(tables), case.given(chance.choice(CALLERS))
    browser, here = table.browser(caller), _some_page(table, caller, chance)
    with undone_afterwards():
        response = requests.send(browser, case, "GET", here)
        for _ in range(3):
            page = response.text if "html" in response.get("Content-Type", "") else ""
            method, here, pairs = _next_request(page, here, table, chance)
            pairs, body = _spoilt(pairs, chance), ()
            if method == "GET":
                here = f"{urlsplit(here).path}?{requests.encoded(pairs)}"
            elif any(isinstance(value, tuple) for _, value in pairs):
                body = requests.multipart(pairs)
            else:
                body = requests.encoded(pairs).encode(), "application/x-www-form-urlencoded"
            live = {"hx-request": "true"} if chance.random() < 0.2 else {}
            response = requests.send(browser, case, method, here, *body, **live)
            case.is_accepted |= method == "POST" and response.status_code < 400
            if response.status_code in (302, 303):
                here = urljoin(here, response["Location"])
                response = requests.send(browser, case, "GET", here)
