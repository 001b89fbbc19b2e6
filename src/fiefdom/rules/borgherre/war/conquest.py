"""Step D of an action round: control, plunder, occupation and liberation (B-WAR-12 to 15)."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, at_least, rolled
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, ask, gain_gb, name, only
from fiefdom.rules.borgherre.land import change_level
from fiefdom.rules.borgherre.state import OUTLAWS, Conquest, Grip, Province, State
from fiefdom.rules.borgherre.war import sides, sieges


class ControlChanged(Event):
    regent: Words
    province: str
    grip: Grip

    def tell(self) -> Text:
        sentences: dict[Grip, Text] = {
            "hold": say("{regent} holds {province} by force of arms."),
            "plunder": say("{regent} holds {province}, and gives it over to plunder."),
            "occupy": say("{regent} occupies {province}, and takes over its government."),
        }
        return self.filling(sentences[self.grip])


def take_control(step: Council) -> None:
    """Lays sieges, and takes every province that has nobody left to defend it."""
    state = step.state
    let_lapse(step)
    camps: dict[str, dict[str, None]] = {id: {} for id in realm.in_order_of_play(state)}
    for unit in state.units.values() if state.wars else ():
        is_abroad = state.provinces[unit.province].ruler != unit.owner
        if is_abroad and unit.owner in camps and not unit.garrison:
            camps[unit.owner][unit.province] = None
    for regent, provinces in camps.items():
        for province in provinces:
            _press(step, regent, province)


def _press(step: Council, regent: str, province: str) -> None:
    state, land = step.state, step.state.provinces[province]
    is_invader = realm.at_war(state, regent, land.ruler or OUTLAWS)
    if not is_invader or sides.foes_of(state, regent, province):
        return
    sieges.lay(step, regent, province)
    is_new = land.conquest is None and _is_defenceless(step, province)
    if is_new:
        land.conquest = Conquest(regent)
    if land.conquest and land.conquest.by == regent:
        _tighten_grip(step, land.conquest, province, is_new=is_new)


def _is_defenceless(step: Council, province: str) -> bool:
    """B-R-55."""
    castle = step.state.provinces[province].castle
    if not (castle and castle.level):
        return True
    return castle.besieger is not None and step.tables.options.siege_neutralises == "besieged"


def _tighten_grip(step: Council, conquest: Conquest, province: str, *, is_new: bool) -> None:
    state, regent = step.state, conquest.by
    land, intents = state.provinces[province], state.realms[regent].intents
    spare = sieges.spare_units(state, regent, province)
    if spare and conquest.grip == "hold" and province not in intents:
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
    question = ask(
        step, REFEREE, "annexations", "B-R-57", prompt, conqueror=regent, province=province
    )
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
    if expression := step.tables.income.tax_dice(level, "heavy"):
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
    says = say("{regent} no longer holds {province}.")


def let_lapse(step: Council, held_by: str | None = None) -> None:
    """Ends the sieges, conquests and standoffs that have lost their troops or their war.

    A rehearsal sees only one regent's troops, and so judges only the land `held_by` him.
    """
    for id, land in step.state.provinces.items():
        castle = land.castle
        is_beset = castle and (castle.besieger or not castle.level)
        if (is_beset or land.conquest or land.standoff) and held_by in (None, _invader(land)):
            _lapse(step, id)


def let_sieges_lapse(step: Council) -> None:
    """Between two sides' marches. Other conquests last until the week's battles (B-R-57)."""
    for id, land in step.state.provinces.items():
        if land.castle and land.castle.besieger:
            _lapse(step, id)


def _lapse(step: Council, province: str) -> None:
    state, land = step.state, step.state.provinces[province]
    sieges.lift_if_thin(step, province)
    if land.conquest and not _is_held(step, land.conquest.by, province):
        step.record("B-WAR-13", Liberated(name(step, land.conquest.by), land.name))
        _end_conquest(state, province)
    sieges.restore_if_regained(step, province)
    if land.standoff:
        afield = realm.in_the_field(state, province).values()
        land.standoff = any(sides.foes_of(state, unit.owner, province) for unit in afield)


def _invader(land: Province) -> str | None:
    if land.conquest:
        return land.conquest.by
    return land.castle.besieger if land.castle else None


def _is_held(step: Council, regent: str, province: str) -> bool:
    """B-WAR-13 and B-R-57."""
    state = step.state
    at_war = realm.at_war(state, regent, state.provinces[province].ruler or OUTLAWS)
    has_troops = bool(realm.units_of(state, regent, province))
    return at_war and has_troops and _is_defenceless(step, province)


def _end_conquest(state: State, province: str) -> None:
    land = state.provinces[province]
    if land.conquest:
        state.realms[land.conquest.by].intents.pop(province, None)
    land.conquest = None


class TitlePassed(Event):
    regent: Words
    province: str
    says = say("The title to {province} passes to {regent}.")


def cede(step: Council, province: str, regent: str, rule: str) -> None:
    """The castle goes with the land. Holdings and troops stay their owners' (B-R-105)."""
    state, land = step.state, step.state.provinces[province]
    land.ruler, land.contested_by = regent, None
    if not realm.at_war(state, regent, _invader(land)):
        if land.castle:
            land.castle.besieger, land.castle.level = None, land.castle.full
        _end_conquest(state, province)
    for unit in realm.units_in(state, province).values():
        unit.garrison &= realm.are_friends(state, regent, unit.owner)
    step.record(rule, TitlePassed(name(step, regent), land.name))
