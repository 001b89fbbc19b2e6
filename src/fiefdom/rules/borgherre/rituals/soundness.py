"""What must hold of the spells in any position."""

from collections.abc import Container, Iterator

from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre.rituals.lore import RITUALS
from fiefdom.rules.borgherre.state import LOYALTY, State
from fiefdom.rules.borgherre.tables import Tables


def faults(state: State, tables: Tables) -> list[Text]:
    found = [
        say('{place} names "{id}", which does not exist.', place=place, id=id)
        for place, id, known in _links(state)
        if id not in known
    ]
    for n, spell in enumerate(state.spells):
        if spell.ends and not 1 <= spell.ends[1] <= LOYALTY:
            found.append(say("spells.{n} must end after a phase from 1 to 8.", n=str(n)))
    return found


def _links(state: State) -> Iterator[tuple[str, str, Container[str]]]:
    for id, secrets in state.realms.items():
        yield from ((f"realms.{id}.rituals", ritual, RITUALS) for ritual in secrets.rituals)
    for n, spell in enumerate(state.spells):
        # A castle outlasts its caster until the next phase begins (B-RIT-10).
        if spell.ritual != "conjure_castle":
            yield f"spells.{n}.caster", spell.caster, state.regents
        yield from ((f"spells.{n}", id, state.provinces) for id in (*spell.provinces, *spell.ahead))
        yield from ((f"spells.{n}.units", id, state.units) for id in spell.units)
