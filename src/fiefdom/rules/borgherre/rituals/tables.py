"""The types of the rituals' tables.toml."""

from fiefdom.core.tables import Section


class Rituals(Section, frozen=True):
    pass
