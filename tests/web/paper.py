"""A page's forms, filled in as a person would: by their labels."""

from html.parser import HTMLParser


class Paper(HTMLParser):
    """The form that has `button`, with all that a browser would send."""

    def __init__(self, client, response, button):
        super().__init__()
        self._client, self._forms, self._open, self._text = client, [], {}, ""
        self.feed(response.text)
        self._form = next(form for form in self._forms if button in form["buttons"])
        self._address = self._form["action"] or response.wsgi_request.get_full_path()
        self.fields, self._button = self._form["fields"], button

    @classmethod
    def at(cls, client, address, button):
        return cls(client, client.get(address), button)

    def __getitem__(self, label):
        return self.fields.get(self._name(label))

    def options(self, label):
        return list(self._form["options"][self._name(label)])

    def send(self, typed=None, button=None):
        """True and False tick a box or clear it. A menu is chosen from by its words."""
        for label, value in (typed or {}).items():
            name = self._name(label)
            self.fields[name] = self._form["options"].get(name, {}).get(value, value)
        pressed = self._form["buttons"][button or self._button]
        sent = {name: value for name, value in self.fields.items() if value is not False}
        sent |= {pressed["name"]: pressed.get("value", "")} if "name" in pressed else {}
        return self._client.post(pressed.get("formaction", self._address), sent)

    def _name(self, label):
        return self._form["names"][self._form["labels"][label]]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            parts = {part: {} for part in ("fields", "buttons", "labels", "names", "options")}
            self._forms.append({"action": attrs.get("action"), **parts})
        if tag in ("label", "button", "textarea", "select", "option"):
            self._open[tag], self._text = attrs, ""
        if tag in ("input", "select", "textarea") and "name" in attrs:
            self._forms[-1]["names"][attrs.get("id")] = attrs["name"]
            is_box = attrs.get("type") == "checkbox"
            self._forms[-1]["fields"][attrs["name"]] = (
                "checked" in attrs if is_box else attrs.get("value") or ""
            )
            if "label" in self._open:
                self._open["label"].setdefault("for", attrs.get("id"))

    def handle_data(self, data):
        self._text += data

    def handle_endtag(self, tag):
        if (attrs := self._open.pop(tag, None)) is None or not self._forms:
            return
        form, words = self._forms[-1], " ".join(self._text.split())
        if tag == "label":
            form["labels"][words] = attrs.get("for")
        elif tag == "button":
            form["buttons"][attrs.get("aria-label", words)] = attrs
        elif tag == "textarea" and "name" in attrs:
            form["fields"][attrs["name"]] = self._text
        elif tag == "option":
            name = self._open["select"].get("name")
            menu = form["options"].setdefault(name, {})
            if "selected" in attrs or not menu:
                form["fields"][name] = attrs.get("value", words)
            menu[words] = attrs.get("value", words)
