"""What the Orders page's buttons do. They share one form, so that none loses what was typed."""

from functools import cached_property

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web import acts, throttle
from fiefdom.web.ordering.listing import OrderList, Review
from fiefdom.web.visit import Visit


class Editing:
    """`text` is what is in the box and not saved. `removed` are lines that can be put back."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self.orders, self._form = visit, OrderList(visit), visit.request.POST
        self.text = self._form.get("text", "")
        self.is_replacing = self._form.get("mode") == "replace"
        self.refusal: Refusal | None = None
        self.told: Text | None = None
        self.added = ""
        self.removed: list[str] = []
        self.action, _, self._subject = self._form.get("do", "").partition(":")

    def open_as_text(self) -> None:
        self.text, self.is_replacing = "\n".join(self.orders.lines), True

    @cached_property
    def review(self) -> Review:
        """Of the text in the box."""
        try:
            return self.orders.check(self.text, append=not self.is_replacing)
        except Refusal as refusal:
            return Review([], [], [], self._visit.word(refusal.message))

    def obey(self) -> None:
        try:
            if self.action == "suggest":
                self._suggest()
            elif self.action != "check":
                self.orders.require_seen(self._form.get("token", ""))
                self._save()
                self.orders = OrderList(self._visit, afresh=True)
        except Refusal as refusal:
            self.refusal = refusal

    def _suggest(self) -> None:
        orders = self.orders
        throttle.CHECKING.spend(self._visit.hall.pk, orders.seat)
        suggested = orders.game.suggest(orders.seat, lang=orders.word.lang).splitlines()
        known = {*orders.lines, *self.text.splitlines()}
        if new := [line for line in suggested if line not in known]:
            self.text = "\n".join([*self.text.splitlines(), *new])
            self.told = say("The steward's orders are in the box. Look them over, then save them.")
        else:
            self.told = say("The steward has nothing to add.")

    def _save(self) -> None:
        orders, lines = self.orders, self.orders.lines
        match self.action:
            case "save" if self.is_replacing:
                self.removed = orders.replace(self.text)
                self.text, self.is_replacing = "", False
            case "save":
                orders.add(self.text)
                self.text = ""
            case "add":
                orders.add(self._subject)
                self.added = self._subject
            case "remove":
                removed = lines.pop(self._place(len(lines)))
                orders.rewrite(lines)
                self.removed = [removed]
            case "swap":
                at = self._place(len(lines) - 1)
                lines[at], lines[at + 1] = lines[at + 1], lines[at]
                orders.rewrite(lines)
            case "ready":
                self._call_ready(self._subject == "yes")
            case _:
                raise Refusal(say("That request could not be understood."))

    def _place(self, places: int) -> int:
        if self._subject not in map(str, range(places)):
            raise Refusal(say("There is no such line in the list."))
        return int(self._subject)

    def _call_ready(self, is_ready: bool) -> None:
        if is_ready and self.text.strip():
            raise Refusal(say("What is in the box is not saved. Save it or clear it first."))
        seen = self._form.get("occasion", "")
        acts.call_ready(self._visit.hall, self.orders.seat, is_ready=is_ready, seen=seen)
