"""Records a battle: the news for everybody, and the whole story for those who saw it."""

from collections.abc import Iterator

from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.battle.forces import Scores
from fiefdom.rules.eden.battle.lineup import Entrant
from fiefdom.rules.eden.battle.report import BattleTold, Ending, Losses, Rank
from fiefdom.rules.eden.battle.verdict import Verdict
from fiefdom.rules.eden.council import Season, name, only, place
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
            units=troops.described(entrant.unit for entrant in rank),
            melee=scores.melee,
            missile=scores.missile,
            defense=scores.defense,
            wounds=sum(entrant.left for entrant in rank),
            morale=scores.morale,
            command=scores.command,
            traits=list(_traits(season, scores)),
        )


def _traits(season: Season, scores: Scores) -> Iterator[Words]:
    """What the table of scores cannot show, because it turns on the round or the foe."""
    rules = season.tables.battle
    guard = f"{scores.melee_guard:+}", f"{scores.missile_guard:+}"
    traits: list[tuple[object, Text]] = [
        (
            scores.charge,
            say("{n} Melee in round {r}", n=f"{scores.charge:+}", r=rules.charge_round),
        ),
        (scores.mount is not None, say("mounts attack at {n}", n=f"{scores.mount or 0:+}")),
        (scores.flies, say("fought at {n} from the ground", n=f"{rules.against_aerial:+}")),
        (scores.against_riders, say("{n} Missile at cavalry", n=f"{scores.against_riders:+}")),
        (scores.prey, say("{n} against sworn foes", n=f"{scores.against_prey:+}")),
        (
            scores.melee_guard,
            say("Shield Wall ({a} in melee, {b} if shot)", a=guard[0], b=guard[1]),
        ),
        (scores.spare_wounds, say("{n} Wounds each on the walls", n=f"{scores.spare_wounds:+}")),
        (scores.against_fear, say("{n} Morale against fear", n=f"{scores.against_fear:+}")),
        (scores.causes_fear, say("fear ({n} to enemy Morale)", n=f"{rules.fear:+}")),
        (scores.never_checks, say("no Morale checks")),
        (scores.is_penal, say("nobody minds if they break")),
        (scores.is_medic, say("they tend the wounded")),
        (scores.is_engineer, say("they undermine walls")),
    ]
    return (told for applies, told in traits if applies)


def _modifiers(season: Season, realm: str, entrants: list[Entrant]) -> Iterator[Sum]:
    """One sum for each score and each set of terms, with the units that share it."""
    for score, word in _SCORES.items():
        affected = [e for e in entrants if score != "missile" or e.scores.missile is not None]
        shared: dict[str, tuple[list[Entrant], Sum]] = {}
        for entrant in affected:
            terms = [
                plus(amount, edge.label, to=edge.known_to and only(season, *edge.known_to))
                for edge in entrant.edges
                if (amount := getattr(edge.bonus, score))
            ]
            if terms:
                shared.setdefault(repr(terms), ([], Sum.of(word, *terms)))[0].append(entrant)
        for units, modifier in shared.values():
            who: Words = name(season, realm)
            if len(units) < len(affected):
                described = troops.described(entrant.unit for entrant in units)
                who = say("{realm} ({units})", realm=who, units=described)
            yield Sum.of(say("Added to {score} for {who}", score=word, who=who), *modifier.terms)


def _losses(season: Season, verdict: Verdict, realm: str, entrants: list[Entrant]) -> Losses:
    dead = [each.unit for each in entrants if verdict.dies(each.unit.id, realm)]
    living = [each for each in entrants if not verdict.dies(each.unit.id, realm)]
    wounded = [each.unit for each in living if verdict.left[each.unit.id] < each.left]
    described = troops.described(dead), troops.described(wounded)
    return Losses(name(season, realm), *described, len(living), len(dead))
