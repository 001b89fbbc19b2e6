"""The newspaper as a document."""

from fiefdom.core.document import Document
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.tables import Tables


def front_page(view: View, tables: Tables) -> Document | None:
    """The latest edition."""
    return None  # TODO
