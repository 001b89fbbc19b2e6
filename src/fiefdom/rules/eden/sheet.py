"""The realm sheet."""

from collections.abc import Iterator

from fiefdom.core.document import Block
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import Text
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.tables import Tables


def sheet(view: View, tables: Tables) -> Iterator[Block]:
    """"""
    return iter(())  # TODO


def template(view: View, tables: Tables) -> list[Order]:
    """"""
    return []  # TODO


def notices(view: View) -> list[Text]:
    """"""
    return []  # TODO
