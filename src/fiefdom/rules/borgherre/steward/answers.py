"""The steward's answers, for a regent and for the referee. None takes the default."""

from collections.abc import Callable
from random import Random

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.questions import Question
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.borgherre import realm, secrecy
from fiefdom.rules.borgherre.calls import Narrate
from fiefdom.rules.borgherre.naming import names
from fiefdom.rules.borgherre.state import State, View
from fiefdom.rules.borgherre.steward import statecraft, strategy, warfare
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.tables import Tables

_NO_GRAMMAR = Grammar([])  # writing needs none
_TALES = {
    "B-R-30": ("Bonfires burn on the hills, and the tax rolls burn with them.",),
    "B-R-31": (
        "It is the talk of every market for a week.",
        "The skalds make a verse of it, and not an unkind one.",
        "The old families nod, and keep their thoughts to themselves.",
    ),
}


def answer(
    view: View, tables: Tables, question: Question, chance: Random, temper: Temperament | None
) -> str | None:
    regent = str(question.facts.get("regent", question.seat))
    if regent not in view.regents:
        return _as_referee(view, tables, question, chance)
    if view.seat == REFEREE:
        # A non-player regent knows no more than a player would.
        state = State(*(getattr(view, field) for field in State.__struct_fields__))
        view = secrecy.view(state, tables, regent)
        temper = None  # that was chosen for the seats
    if question.topic == "moves":
        return _written(view, warfare.war_orders(view, tables, temper))
    decide = _DECISIONS.get(question.topic)
    choice = decide(Survey(view, tables, temper), question, chance) if decide else None
    return choice if choice in question.options else None


def _written(view: View, orders: list[Order]) -> str | None:
    return "\n".join(map(Scribe(_NO_GRAMMAR, names(view)).write, orders)) or None


def _retreat(survey: Survey, question: Question, chance: Random) -> str | None:
    """Away from the enemy, and toward its other troops and its walls."""

    def safety(id: str) -> float:
        walls = survey.view.provinces[id].castle is not None
        return survey.might(survey.afield(id)) - 2 * survey.might(survey.enemies_in(id)) + walls

    lands = survey.view.provinces
    refuges = [id for id, land in lands.items() if land.name in question.options]
    return lands[max(refuges, key=safety)].name if refuges else None


def _conquest(survey: Survey, question: Question, chance: Random) -> str | None:
    """It plunders what it cannot tax, and anything when it is in need."""
    land = survey.view.provinces[str(question.facts["province"])]
    if survey.is_caretaker:
        return "occupy"
    is_in_need = not survey.spare_gb and land.ruler is not None and chance.random() < 0.5
    return (
        "plunder" if land.level > 1 and (is_in_need or land.loyalty == "rebellious") else "occupy"
    )


def _holding(survey: Survey, question: Question, chance: Random) -> str | None:
    founder = question.facts["proposer"]
    if founder in survey.allies:
        return "support"
    return "oppose" if founder in survey.foes or chance.random() < 0.5 else "neutral"


def _opposition(survey: Survey, question: Question, chance: Random) -> str | None:
    return str(min(survey.purse.rp // 4, 5))


def _proposal(survey: Survey, question: Question, chance: Random) -> str | None:
    facts, other = question.facts, str(question.facts["proposer"])
    if "loan" in facts:
        can_spare = survey.spare_gb >= 2 * int(facts["loan"])
        return "lend" if can_spare and other in survey.allies else None
    match facts.get("subject"):
        case "trade":
            agrees = other not in survey.foes
        case "alliance":
            aim = strategy.ambition(survey)
            agrees = len(survey.allies) < 2 and not (aim and aim.enemy == other)
        case "tribute":
            is_bearable = int(facts.get("gb", survey.income + 1)) <= survey.income / 4
            is_cowed = survey.army_of(other) > survey.army_of(survey.me)
            agrees = is_bearable and is_cowed and not survey.is_caretaker
        case "land":
            agrees = _yields_land(survey, other, str(facts.get("province")), chance)
        case "peace":
            agrees = _is_weary(survey, other, chance)
        case _:
            agrees = False
    return "accept" if agrees else None


def _yields_land(survey: Survey, other: str, province: str, chance: Random) -> bool:
    """It takes any gift, and gives up only what is lost for good."""
    land = survey.view.provinces.get(province)
    if land is None or land.ruler == other:
        return land is not None
    is_lost = survey.master(province) == other and not (land.castle and land.castle.level)
    if survey.is_caretaker or not is_lost or len(survey.domain(survey.me)) < 2:
        return False
    survey.suppose_campaign(other)
    advance = warfare.best_advance(survey, [other])
    return advance is None or advance.objective.province != province or chance.random() < 0.3


def _is_weary(survey: Survey, other: str, chance: Random) -> bool:
    if survey.is_caretaker:
        return True
    if statecraft.gains_from(survey, other):
        return chance.random() < 0.2
    survey.suppose_campaign(other)
    return warfare.best_advance(survey, [other]) is None or chance.random() < 0.5


_DECISIONS: dict[str, Callable[[Survey, Question, Random], str | None]] = {
    "retreats": _retreat,
    "conquests": _conquest,
    "holdings": _holding,
    "opposition": _opposition,
    "proposals": _proposal,
}


def _as_referee(view: View, tables: Tables, question: Question, chance: Random) -> str | None:
    facts = question.facts
    match question.topic:
        case "outcomes" if question.rule in _TALES:
            return _written(view, [Narrate(chance.choice(_TALES[question.rule]))])
        case "loans":
            borrower = str(facts["proposer"])
            security = realm.realm_strength(view, borrower).total
            owed = sum(loan.owed for loan in view.loans if loan.borrower == borrower)
            return "lend" if owed + int(facts["loan"]) <= security else None
        case "annexations":
            # Land with no ruler has nobody to sign it away.
            land = view.provinces.get(str(facts.get("province")))
            return "yes" if land and land.ruler is None else None
        case "victories":
            winner, loser = str(facts.get("winner")), str(facts.get("loser"))
            if winner in view.regents and loser in view.regents:
                ours, theirs = (realm.realm_strength(view, id).total for id in (winner, loser))
                return "yes" if theirs >= ours else None
    return None
