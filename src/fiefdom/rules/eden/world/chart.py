"""The map as a seat knows it."""

from fiefdom.core.chart import Chart
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.tables import Tables


def chart(view: View, tables: Tables) -> Chart:
    """"""
    return Chart("Eden")  # TODO
