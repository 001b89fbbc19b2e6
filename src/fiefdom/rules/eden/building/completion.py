"""Finishing what was paid for (E-R-15)."""

from collections import defaultdict

from msgspec import structs

from fiefdom.core.dice import Roll
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import centres, deeds, improvements, land, realms
from fiefdom.rules.eden.building import prices, projects, rivalry
from fiefdom.rules.eden.building.public_works import fort_at
from fiefdom.rules.eden.building.records import Project
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.state import Centre, Fort, Influence
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES, title
from fiefdom.rules.eden.tidings import Built, CentreFounded, CentreGrew
from fiefdom.rules.eden.world import names


class WorkReported(Event):
    """The end of a season's work, where it is not public news."""

    realm: str
    what: Words
    place: str
    outcome: Text
    says = say("{realm}'s work on the {what} at {place} {outcome}")


def carry_on(season: Season) -> None:
    """Work in its second season takes this season's Realm action too (E-R-23). Checks call it."""
    for realm, court in season.state.courts.items():
        if any(project.due == season.state.turn for project in court.projects):
            deeds.use_actions(season, realm, "realm")


def finish(season: Season) -> None:
    """Sites that nobody governs come last, and of those the foundings, so that a new centre
    costs no other realm its work."""
    state = season.state
    claims: defaultdict[tuple[str, Hex], dict[str, Project]] = defaultdict(dict)
    for realm in realms.playing(state):
        begun, state.courts[realm].projects = state.courts[realm].projects, []
        for project in begun:
            if project.due > state.turn and _has_site(season, realm, project):
                state.courts[realm].projects.append(project)
                _report(season, realm, project, "E-R-23", say("needs another season."))
            elif _is_claim(project):
                claims[project.item, project.hex][realm] = project
            elif _has_site(season, realm, project):
                _complete(season, realm, project)
            else:
                _report(season, realm, project, "E-R-15", say("is lost with its site."))
    for item, hex in sorted(claims, key=lambda claim: (not claim[0], claim)):
        _settle(season, hex, claims[item, hex])


def _is_claim(project: Project) -> bool:
    """To something that only one realm can have."""
    return project.is_afield and project.kind in ("founding", "fortification")


def _has_site(season: Season, realm: str, project: Project) -> bool:
    state = season.state
    ruler = land.ruler(state, project.hex)
    match project.kind:
        case "founding":
            return ruler is None
        case "road" | "highway":
            return ruler is None or realms.are_friends(state, realm, ruler)
        case "port" if ruler == realm:
            return land.is_at_least(state.centres[project.hex], season.tables.building.port.needs)
        case "repair":
            fort = fort_at(state, project.hex, project.item)
            return fort is not None and fort.owner == realm
    return ruler == realm


def _settle(season: Season, hex: Hex, rivals: dict[str, Project]) -> None:
    """E-R-25."""
    verdict = rivalry.Verdict(None, say("The site is taken."))
    if hex not in season.state.centres:
        verdict = rivalry.contest(season, hex, list(rivals))
    for realm, project in rivals.items():
        if realm == verdict.winner:
            _complete(season, realm, project, *verdict.rolls)
            continue
        court = season.state.courts[realm]
        court.bank += project.from_bank
        court.purse += project.paid - project.from_bank
        refund = Sum(say("Refund"), project.paid).paid_to(realm)
        outcome = say(
            "is given up, and {rp} RP refunded. {why}", rp=refund.total, why=verdict.reason
        )
        _report(season, realm, project, "E-R-25", outcome, refund)


def _report(
    season: Season, realm: str, project: Project, rule: str, outcome: Text, *workings: Sum
) -> None:
    report = WorkReported(name(season, realm), project.what, place(season, project.hex), outcome)
    season.record(rule, report, *workings, to=only(season, realm))


def _complete(season: Season, realm: str, project: Project, *lots: Roll) -> None:
    state, hex = season.state, project.hex
    built = Built(
        name(season, realm), place(season, hex), title(project.item or project.kind).lower()
    )
    match project.kind:
        case "founding":
            _found(season, realm, project, *lots)
        case "upgrade":
            _grow(season, state.centres[hex])
        case "garrison":
            state.centres[hex].garrison = True
            season.record("E-RLM-12", built)
        case "port":
            state.centres[hex].port = True
            season.record("E-RLM-03", built)
        case "road" | "highway":
            road, rule = (1, "E-RLM-07") if project.kind == "road" else (2, "E-RLM-10")
            state.land[hex] = structs.replace(state.land[hex], road=max(road, state.land[hex].road))
            season.record(rule, built)
        case "fortification":
            state.forts.setdefault(hex, []).append(Fort(project.item, realm))
            season.record("E-RLM-02", built, *lots)
        case "repair":
            if fort := fort_at(state, hex, project.item):
                fort.wounds = fort.breaches = 0
            _report(season, realm, project, "E-SUP-11", say("is finished."))
        case "trade_fair":
            _open_fair(season, realm, project)
        case _:
            projects.install(state.works[hex], project)
            _report(season, realm, project, "E-RLM-01", _standing(season, project))


def _found(season: Season, realm: str, project: Project, *lots: Roll) -> None:
    state, hex, founder = season.state, project.hex, season.state.realms[realm]
    taken = (centre.name for centre in state.centres.values())
    called = project.name or names.centre_name(founder.race, hex, taken)
    size = CAMP_SIZES[0] if founder.civilisation == "nomadic" else FIXED_SIZES[0]
    centre = Centre(hex, realm, called, size, founder.race, state.turn, project.aquatic)
    centres.found(state, centre)
    news = CentreFounded(founder.name, place(season, hex), title(size), land.terrain(state, hex))
    season.record("E-SUP-03" if centre.is_camp else "E-RLM-11", news, *lots)


def _grow(season: Season, centre: Centre) -> None:
    state = season.state
    centre.size = prices.next_size(centre.size) or centre.size
    if not centre.is_camp and not prices.is_rebuilding(state, season.tables, centre):
        state.ruins.pop(centre.hex, None)
    grew = CentreGrew(name(season, centre.owner), place(season, centre.hex), title(centre.size))
    season.record("E-RLM-15", grew)


def _open_fair(season: Season, realm: str, project: Project) -> None:
    state, fair = season.state, season.tables.building.fair
    gain = fair.with_port if state.centres[project.hex].port else fair.production
    state.works[project.hex].dates["trade_fair"] = state.turn
    state.works[project.hex].influences.append(Influence("trade fair", gain))
    _report(
        season, realm, project, "E-SUP-10", say("is finished, and adds {n}% next season.", n=gain)
    )


def _standing(season: Season, project: Project) -> Text:
    works = season.state.works[project.hex]
    if project.guild:
        level = works.guilds[project.guild].level
        stage = improvements.guild_name(project.guild, level, season.tables)
        return say("is finished, to level {n} ({stage}).", stage=stage, n=level)
    if project.kind == "asset":
        return say("is finished, to step {n}.", n=works.assets[project.item])
    return say("is finished.")
