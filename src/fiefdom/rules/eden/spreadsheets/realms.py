"""The sheet of realms."""

from typing import get_args

from fiefdom.core.sheets import Access, Column, Figure, Name, Several, Sheet, Switch, mutual
from fiefdom.core.text import say
from fiefdom.rules.eden.spreadsheets.terms import HEX, RACE, REALM, fixed
from fiefdom.rules.eden.state import Court, Realm, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Alignment, Civilisation, Government
from fiefdom.rules.eden.world.reading import new_realm_id

_OTHERS = Several(REALM, is_mutual=True)


def _add(state: State, tables: Tables, name: str) -> str:
    id = new_realm_id(state, name)
    state.realms[id], state.courts[id] = Realm(name), Court(bank=tables.world.start.bank)
    return id


def _dated(tie: str) -> Access:
    """One that is new counts as having begun before this season."""

    def ties(state: State, id: str) -> dict[str, int]:
        return getattr(state.realms[id], tie)  # type: ignore[no-any-return]

    def put(state: State, id: str, others: list[str]) -> None:
        for other in ties(state, id).keys() - others:
            del ties(state, id)[other], ties(state, other)[id]
        for other in others:
            ties(state, id).setdefault(other, state.turn - 1)
            ties(state, other).setdefault(id, state.turn - 1)

    return Access(lambda state, id: list(ties(state, id)), put)


REALMS = Sheet[State, Tables](
    say("Realms"),
    lambda state: state.realms,
    [
        Column(
            say("Realm"),
            Name(),
            "realms.*.name",
            also=("Name", "Navn"),
            identifies=True,
            needed=True,
        ),
        Column(say("Race"), RACE, "realms.*.race"),
        Column(
            say("Civilisation"),
            fixed(say("civilisation"), get_args(Civilisation)),
            "realms.*.civilisation",
            also=("Civilization",),
        ),
        Column(
            say("Government"), fixed(say("government"), get_args(Government)), "realms.*.government"
        ),
        Column(
            say("Alignment"), fixed(say("alignment"), get_args(Alignment)), "realms.*.alignment"
        ),
        Column(say("Capital"), HEX, "realms.*.capital", optional=True, waits=True),
        Column(say("Bank"), Figure(), "courts.*.bank", also=("RP", "Treasury")),
        Column(say("Purse"), Figure(), "courts.*.purse"),
        Column(say("Allies"), _OTHERS, mutual(lambda state, id: state.realms[id].allies)),
        Column(say("Wars"), _OTHERS, _dated("wars"), also=("At war with", "Kriger")),
        Column(say("Trade treaties"), _OTHERS, _dated("treaties"), also=("Treaties",)),
        Column(say("Non-player"), Switch(), "realms.*.is_npc"),
        Column(say("Fallen"), Switch(), "realms.*.is_out"),
    ],
    add=_add,
)
