"""Records a battle: the news for everybody, and the whole story for those who saw it."""

from collections.abc import Iterator

from fiefdom.core import codec
from fiefdom.core.sums import Sum, Term, plus
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.battle.forces import Scores
from fiefdom.rules.eden.battle.lineup import Entrant
from fiefdom.rules.eden.battle.report import BattleTold, Ending, Losses, Rank
from fiefdom.rules.eden.battle.tables import Bonus
from fiefdom.rules.eden.battle.verdict import Verdict
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import title
from fiefdom.rules.eden.tidings import BattleFought, scale_of

_SCORES = {
    "attacks": say("Attacks"),
    "melee": say("Melee"),
    "missile": say("Missile"),
    "defense": say("Defense"),
    "morale": say("Morale"),
    "command": say("Command"),
}


def announce(season: Season, verdict: Verdict) -> None:
    """A fight with a threat in the wilds is no news, since it would tell where an army is."""
    state, rules, meeting = season.state, season.tables.battle, verdict.meeting
    hex, count = meeting.hex, len(meeting.units)
    if meeting.kind == "boarding" or (meeting.is_with_threat_alone and hex not in state.centres):
        return
    news = BattleFought(
        place=place(season, hex),
        terrain=land.terrain(state, hex),
        week=state.week,
        kind=meeting.kind,
        scale=scale_of(count, rules.battle_from, rules.great_battle_from),
        rounds=verdict.outcome.rounds[-1].number,
        winners=_names(season, verdict.holders),
        losers=_names(season, verdict.losers),
        defenders=_names(season, meeting.defenders),
    )
    season.record("E-UNIT-01", news)
    if hex not in state.battlefields:
        state.battlefields.append(hex)


def tell(season: Season, verdict: Verdict) -> None:
    """When the referee has decided it, the rounds and dice that were set aside are not told."""
    meeting, is_rolled = verdict.meeting, not verdict.is_referees
    by_realm: dict[str, list[Entrant]] = {}
    for entrant in verdict.lineup.entrants:
        by_realm.setdefault(entrant.unit.owner, []).append(entrant)
    rounds = [r for r in verdict.outcome.rounds if r.has_news]
    told = BattleTold(
        place=place(season, meeting.hex),
        terrain=title(land.terrain(season.state, meeting.hex)),
        kind=meeting.kind,
        sides=[_names(season, party.realms) for party in meeting.parties],
        defenders=_names(season, meeting.defenders),
        ranks=[rank for realm, own in by_realm.items() for rank in _ranks(season, realm, own)],
        rounds=rounds if is_rolled else [],
        dice=verdict.dice.faces if is_rolled else {},
        ending=_ending(verdict),
        holders=_names(season, verdict.holders),
        losses=[_losses(season, verdict, realm, own) for realm, own in by_realm.items()],
    )
    modifiers = [sum for realm, own in by_realm.items() for sum in _modifiers(season, realm, own)]
    rule = {"assault": "E-SUP-34", "boarding": "E-SUP-37"}.get(meeting.kind, "E-SUP-23")
    rolls = verdict.dice.rolls if is_rolled else []
    season.record(rule, told, *modifiers, *rolls, to=verdict.witnesses)


def _names(season: Season, realms: list[str]) -> list[Words]:
    return [name(season, realm) for realm in realms]


def _ending(verdict: Verdict) -> Ending:
    if verdict.is_referees:
        return "referee"
    if verdict.outcome.is_out_of_time:
        return "time"
    has_withdrawn = any(toll.withdrawn for toll in verdict.outcome.rounds[-1].tolls)
    return "withdrawal" if has_withdrawn else "rout"


def _ranks(season: Season, realm: str, entrants: list[Entrant]) -> Iterator[Rank]:
    alike: dict[Scores, list[Entrant]] = {}
    for entrant in entrants:
        alike.setdefault(entrant.scores, []).append(entrant)
    for scores, rank in alike.items():
        yield Rank(
            realm=name(season, realm),
            units=troops.described([entrant.unit for entrant in rank]),
            melee=scores.melee,
            missile=scores.missile,
            defense=scores.defense,
            wounds=sum([entrant.left for entrant in rank]),
            morale=scores.morale,
            command=scores.command,
            traits=list(_traits(season, scores)),
        )


def _traits(season: Season, scores: Scores) -> Iterator[Words]:
    """What the table of scores cannot show, because it turns on the round or the foe."""
    rules = season.tables.battle
    if scores.charge:
        yield say("{n} Melee in round {r}", n=f"{scores.charge:+}", r=rules.charge_round)
    if scores.mount is not None:
        yield say("mounts attack at {n}", n=f"{scores.mount:+}")
    if scores.flies:
        yield say("fought at {n} from the ground", n=f"{rules.against_aerial:+}")
    if scores.against_riders:
        yield say("{n} Missile at cavalry", n=f"{scores.against_riders:+}")
    if scores.prey:
        yield say("{n} against sworn foes", n=f"{scores.against_prey:+}")
    if scores.melee_guard:
        melee, missile = f"{scores.melee_guard:+}", f"{scores.missile_guard:+}"
        yield say("Shield Wall ({a} in melee, {b} if shot)", a=melee, b=missile)
    if scores.spare_wounds:
        yield say("{n} Wounds each on the walls", n=f"{scores.spare_wounds:+}")
    if scores.against_fear:
        yield say("{n} Morale against fear", n=f"{scores.against_fear:+}")
    if scores.causes_fear:
        yield say("fear ({n} to enemy Morale)", n=f"{rules.fear:+}")
    if scores.never_checks:
        yield say("no Morale checks")
    if scores.is_penal:
        yield say("nobody minds if they break")
    if scores.is_medic:
        yield say("they tend the wounded")
    if scores.is_engineer:
        yield say("they undermine walls")


def _modifiers(season: Season, realm: str, entrants: list[Entrant]) -> Iterator[Sum]:
    """One sum for each score and each set of terms, with the units that share it."""
    in_play = {edge.bonus for entrant in entrants for edge in entrant.edges}
    for score in _touched_by(frozenset(in_play)):
        affected = [e for e in entrants if score != "missile" or e.scores.missile is not None]
        shared: dict[bytes, tuple[list[Unit], list[Term]]] = {}
        for entrant in affected:
            terms = [
                plus(amount, edge.label, to=edge.known_to and only(season, *edge.known_to))
                for edge in entrant.edges
                if (amount := getattr(edge.bonus, score))
            ]
            if terms:
                shared.setdefault(codec.encode(terms), ([], terms))[0].append(entrant.unit)
        for units, terms in shared.values():
            who: Words = name(season, realm)
            if len(units) < len(affected):
                who = say("{realm} ({units})", realm=who, units=troops.described(units))
            yield Sum.of(say("Added to {score} for {who}", score=_SCORES[score], who=who), *terms)


@remembered
def _touched_by(bonuses: frozenset[Bonus]) -> list[str]:
    return [score for score in _SCORES if any(getattr(bonus, score) for bonus in bonuses)]


def _losses(season: Season, verdict: Verdict, realm: str, entrants: list[Entrant]) -> Losses:
    dead, wounded = [], []
    for each in entrants:
        if verdict.dies(each.unit.id, realm):
            dead.append(each.unit)
        elif verdict.left[each.unit.id] < each.left:
            wounded.append(each.unit)
    described = troops.described(dead), troops.described(wounded)
    return Losses(name(season, realm), *described, len(entrants) - len(dead), len(dead))
