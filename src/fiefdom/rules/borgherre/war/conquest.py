"""Step D of an action round: control, plunder, occupation and liberation (B-WAR-12 to 15)."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, at_least, rolled
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, ask, gain_gb, name, only
from fiefdom.rules.borgherre.income import tax_dice
from fiefdom.rules.borgherre.land import change_level
from fiefdom.rules.borgherre.state import OUTLAWS, Conquest, Grip, State
from fiefdom.rules.borgherre.war import sieges


class ControlChanged(Event):
    regent: Words
    province: str
    grip: Grip

    def tell(self) -> Text:
        sentences: dict[Grip, Text] = {
            "hold": say("{regent} holds {province} by force of arms."),
            "plunder": say("{regent} holds {province}, and gives it over to plunder."),
            "occupy": say("{regent} occupies {province}, and governs it as his own."),
        }
        return self.filling(sentences[self.grip])


def take_control(step: Council) -> None:
    """Lays sieges, and takes every province that has nobody left to defend it."""
    state = step.state
    let_lapse(step)
    camps = ((unit.owner, unit.province) for unit in state.units.values() if not unit.garrison)
    for regent, province in dict.fromkeys(camps) if state.wars else ():
        land = state.provinces[province]
        if regent not in state.regents or _is_opposed(state, regent, province):
            continue
        sieges.lay(step, regent, province)
        if realm.is_hostile(state, regent, province) and _is_defenceless(step, province):
            if not realm.are_friends(state, regent, land.ruler):
                land.conquest = Conquest(regent)
                _tighten_grip(step, regent, province, is_new=True)
        elif land.conquest and land.conquest.by == regent:
            _tighten_grip(step, regent, province, is_new=False)


def _is_opposed(state: State, regent: str, province: str) -> bool:
    return any(
        realm.at_war(state, regent, u.owner) for u in realm.in_the_field(state, province).values()
    )


def _is_defenceless(step: Council, province: str) -> bool:
    """B-R-55."""
    castle = step.state.provinces[province].castle
    if not (castle and castle.level):
        return True
    return castle.besieger is not None and step.tables.options.siege_neutralises == "besieged"


def _tighten_grip(step: Council, regent: str, province: str, *, is_new: bool) -> None:
    state, land = step.state, step.state.provinces[province]
    conquest, intents = land.conquest, state.realms[regent].intents
    assert conquest is not None
    spare = sieges.spare_units(state, regent, province)
    if is_new and spare and province not in intents:
        prompt = say("{province} is yours to take. What do you do with it?", province=land.name)
        grips: dict[str, Grip] = {"hold": "hold", "plunder": "plunder", "occupy": "occupy"}
        question = ask(step, regent, "conquests", "B-R-57", prompt, province=province)
        intents[province] = step.choose(question, grips, "hold")
    grip = intents.get(province, conquest.grip) if spare else "hold"
    if is_new or grip != conquest.grip:
        conquest.grip = grip
        rule = {"hold": "B-WAR-12", "plunder": "B-WAR-14", "occupy": "B-WAR-15"}[grip]
        step.record(rule, ControlChanged(name(step, regent), land.name, grip))
        if grip == "occupy":
            _offer_annexation(step, regent, province)
    if grip == "plunder" and not land.squeezed:
        _plunder(step, regent, province, spare)


def _offer_annexation(step: Council, regent: str, province: str) -> None:
    prompt = say(
        "{regent} occupies {province}. Does the title pass too?",
        regent=name(step, regent),
        province=step.state.provinces[province].name,
    )
    question = ask(step, REFEREE, "annexations", "B-R-57", prompt)
    if step.choose(question, {"no": False, "yes": True}, "no"):
        cede(step, province, regent, "B-R-57")


class Plundered(Event):
    regent: Words
    province: str
    gb: int
    says = say("{regent} carries {gb} GB out of {province}.")


def _plunder(step: Council, regent: str, province: str, units: int) -> None:
    """B-WAR-14 and B-R-58."""
    land = step.state.provinces[province]
    land.squeezed = True
    level = min(units, realm.level(step.state, province))
    label = say("Plunder by {army}, as heavy tax at level {n}", army=words.units(units), n=level)
    booty = Sum(label, 0)
    if expression := tax_dice(step.tables, level, "heavy"):
        roll = step.roll(expression, regent, f"plunder/{province}", label)
        booty = Sum.of(label, rolled(roll), at_least(0, say("for any roll")))
    plundered = Plundered(name(step, regent), land.name, booty.total)
    step.record(
        "B-WAR-14", plundered, gain_gb(step, regent, booty), to=only(step, regent, land.ruler)
    )
    change_level(step, province, -1, say("it is plundered"), "B-WAR-14")


class Liberated(Event):
    regent: Words
    province: str
    says = say("{regent} no longer holds {province}, and all there is as it was.")


def let_lapse(step: Council) -> None:
    """Ends the sieges and conquests that have lost their troops or their war (B-WAR-13, B-R-57)."""
    state = step.state
    for id, land in state.provinces.items():
        sieges.lift_if_thin(step, id)
        if land.conquest is None:
            continue
        holder = land.conquest.by
        at_war = realm.at_war(state, holder, land.ruler or OUTLAWS)
        if not (at_war and realm.units_of(state, holder, id) and _is_defenceless(step, id)):
            _restore(state, id)
            step.record("B-WAR-13", Liberated(name(step, holder), land.name))


def _restore(state: State, province: str) -> None:
    land = state.provinces[province]
    if land.conquest:
        state.realms[land.conquest.by].intents.pop(province, None)
    land.conquest = None
    if land.castle and not land.castle.besieger:
        land.castle.level = land.castle.full


class TitlePassed(Event):
    regent: Words
    province: str
    says = say("The title to {province} passes to {regent}.")


def cede(step: Council, province: str, regent: str, rule: str) -> None:
    """The castle goes with the land. Holdings and troops stay their owners' (B-R-105)."""
    state, land = step.state, step.state.provinces[province]
    land.ruler, land.contested_by = regent, None
    if land.castle:
        land.castle.besieger = None
    _restore(state, province)
    for unit in realm.units_in(state, province).values():
        unit.garrison &= realm.are_friends(state, regent, unit.owner)
    step.record(rule, TitlePassed(name(step, regent), land.name))
