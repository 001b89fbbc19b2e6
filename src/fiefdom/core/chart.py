"""A map as data. Rule sets fill it; `fiefdom.reports` draws it."""


class Chart:
    pass
