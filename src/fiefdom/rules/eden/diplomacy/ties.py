"""What all dealings between two realms share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden.council import Season, name, notes
from fiefdom.rules.eden.deeds import afterwards
from fiefdom.rules.eden.state import State


@dataclass
class _Declared:
    said: set[tuple[str, str, str]] = field(default_factory=set)


def require_another(season: Season, realm: str, other: str, rule: str) -> None:
    if other == realm:
        raise Refusal(say("That is your own realm. Name another."), rule)
    if not season.state.realms[other].capital:
        raise Refusal(say("{realm} holds no land.", realm=name(season, other)), rule, sure=False)


def declare(season: Season, realm: str, other: str, rule: str, effect: Callable[[], None]) -> None:
    """A one-sided change. It waits until all have spoken, so that both sides can declare it in one
    season (E-R-14). A check has only one speaker, whose later lines may rely on it."""
    said = notes(season, _Declared).said
    if (realm, other, rule) in said:
        raise Refusal(say("You have declared that already."), rule)
    said.add((realm, other, rule))
    if season.is_rehearsal:
        effect()
    else:
        afterwards(season, effect)


def end_treaty(state: State, one: str, other: str) -> None:
    state.realms[one].treaties.pop(other, None)
    state.realms[other].treaties.pop(one, None)
