"""The tag that `atlas/board.html` loads, so that any page can include it with only a card."""

from django.template import Library

from fiefdom.core.board import Board
from fiefdom.web.atlas.boards import Laid, lay_out
from fiefdom.web.visit import Visit

register = Library()


@register.simple_tag
def laid_out(board: Board, visit: Visit) -> Laid:
    return lay_out(board, visit.word)
