"""The shape of this chapter's `tables.toml`."""

from fiefdom.core.tables import Section


class Sieges(Section, frozen=True):
    pass
