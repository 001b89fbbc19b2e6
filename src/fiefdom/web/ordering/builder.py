"""The page on which one order is built or changed."""

from urllib.parse import urlencode

from django.http import HttpResponse
from msgspec import structs

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order, tag_of, title_of
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.ordering.catalogue import explained
from fiefdom.web.ordering.controls import Reader, Sent
from fiefdom.web.ordering.filling import filled
from fiefdom.web.ordering.listing import OrderList
from fiefdom.web.ordering.menus import Menus
from fiefdom.web.ordering.ways import Way, way_for, ways_of
from fiefdom.web.pages.errors import status_of
from fiefdom.web.visit import Visit


def address(visit: Visit, way: Way, sent: Sent) -> str:
    """Of a form, filled in."""
    fields = {"kind": tag_of(way.declared), "way": way.number, **dict(sent.lists())}
    return f"{visit.url('orders_form')}?{urlencode(fields, doseq=True)}"


class Builder:
    """`sent` names the order by `kind` and `way` or, for a start, gives it as `like`. With `line`
    and `was`, it is to take the place of that line of the list."""

    def __init__(self, visit: Visit, orders: OrderList, sent: Sent) -> None:
        self._visit, self._orders = visit, orders
        self.was = sent.get("was") or ""
        self.at = orders.place_of(sent.get("line") or "", self.was)
        self._menus = Menus(orders.game, orders.seat, visit.word, orders.before(self.at))
        self.way, sent = self._chosen(sent)
        self.reader = Reader(self._menus, sent)
        self._order, self.controls = self.reader.clause(self.way)

    def _chosen(self, sent: Sent) -> tuple[Way, Sent]:
        rules, word = self._visit.rules, self._visit.word
        if "kind" not in sent:
            order = self._menus.scribe.read(sent.get("like") or self.was)
            way = way_for(order, word)
            return way, filled(self._menus, way, structs.asdict(order))
        is_referee = self._visit.seat == REFEREE
        for declared in rules.orders:
            if tag_of(declared) == sent["kind"] and declared.for_referee == is_referee:
                ways = ways_of(declared, word)
                return next((w for w in ways if str(w.number) == sent.get("way")), ways[0]), sent
        raise Refusal(say("There is no such order."))

    @property
    def text(self) -> str:
        return "" if self._order is None else self._menus.scribe.write(self._order)

    def save(self, token: str) -> None:
        if token != self._orders.token and self._orders.lines[-1:] == [self.text]:
            return  # the button was pressed twice
        self._orders.require_seen(token)
        if not self.text:
            raise Refusal(say("Nothing was saved: the form is not complete."))
        if self.at is None:
            self._orders.add(self.text)
        else:
            self._orders.change(self.at, self.text)

    def page(self, refusal: Refusal | None = None) -> HttpResponse:
        declared, word = self.way.declared, self._visit.word
        assert issubclass(declared, Order)
        gist, rest = explained(declared, word)
        return self._visit.page(
            "ordering/form.html",
            status=status_of(refusal) if refusal else 200,
            refusal=refusal and refusal.message,
            builder=self,
            reader=self.reader,
            kind=tag_of(declared),
            title=word(title_of(declared)),
            gist=gist,
            rest=rest,
            rule=declared.rule,
            ways=ways_of(declared, word),
            review=self._orders.check_line(self.text, self.at) if self.text else None,
            token=self._orders.token,
        )
