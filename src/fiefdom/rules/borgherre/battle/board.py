"""The field as a board, with a commander's legal choices as lines of his answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from fiefdom.core.board import PIECE, Board, Choice, Look, Piece, Square
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.fields import Name
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre.battle import answers, ground, terms
from fiefdom.rules.borgherre.battle.answers import Aiming, Posting, Siting
from fiefdom.rules.borgherre.battle.field import Crowds, Field, Fighter, Options
from fiefdom.rules.borgherre.battle.ground import AREA_NAMES, CAMP, COLUMNS, Landmark
from fiefdom.rules.borgherre.battle.herald import Herald
from fiefdom.rules.borgherre.battle.tactician import Onset, Targets

_LOOKS: dict[Landmark, Look] = {
    "fort": "walls",
    "river": "water",
    "cliff": "crags",
    "bog": "marsh",
    "woods": "trees",
    "hill": "hills",
}
_SITINGS: dict[ground.Edge | None, Text] = {
    None: say("{feature} in {area}"),
    "north": say("{feature} in {area}, closing its north side"),
    "south": say("{feature} in {area}, closing its south side"),
    "east": say("{feature} in {area}, closing its east side"),
    "west": say("{feature} in {area}, closing its west side"),
}


class Offer(NamedTuple):
    """A choice before it is written. `area` is as the commander's own units know it."""

    order: Order | str
    says: Words
    area: int | None = None
    target: str | None = None


Offers = Mapping[Fighter, Sequence[Offer]] | Mapping[Landmark, Sequence[Offer]]


def board(herald: Herald, side: int, seat: str, offers: Offers, most: int | None) -> Board:
    """It shows no more than the battle's public reports do."""
    field, scribe = herald.field, herald.step.scribe(seat)
    places: dict[tuple[Order | str, int | None], int] = {}
    choices: list[Choice] = []

    def place_of(offer: Offer) -> int:
        if (key := (offer.order, offer.area)) not in places:
            places[key] = len(choices)
            text = offer.order if isinstance(offer.order, str) else scribe.write(offer.order)
            square = None if offer.area is None else _square(offer.area, side)
            choices.append(Choice(text, offer.says, square, offer.target))
        return places[key]

    open_to = {who: list(map(place_of, own)) for who, own in offers.items()}
    living = [fighter for army in field.armies for fighter in army]
    pieces = [
        Piece(
            fighter.id,
            fighter.side,
            name,
            _square(fighter.area, fighter.side),
            fighter.hits_left,
            len(fighter.values.melee),
            "fleeing" if fighter.routed else "engaged" if fighter.locked else "",
            list(_notes(fighter)),
            Name("any_unit").write(fighter.id, scribe) if fighter in open_to else "",
            open_to.get(fighter, ()),
        )
        for fighter, name in zip(living, herald.names(living), strict=True)
    ]
    features = {who: own for who, own in open_to.items() if not isinstance(who, Fighter)}
    pieces += [Piece(id, side, terms.FEATURES[id], choices=own) for id, own in features.items()]
    sides = [herald.leader(each) for each in ground.SIDES]
    return Board(sides, _rows(field), pieces, choices, max(1, len(features)), most)


def _square(area: int, side: int) -> str:
    return f"camp{side}" if area == CAMP else AREA_NAMES[area]


def _rows(field: Field) -> list[list[Square]]:
    squares = [Square(name, name) for name in AREA_NAMES[:CAMP]]
    for each in field.placed:
        name, feature = AREA_NAMES[each.area], terms.FEATURES[each.feature]
        squares[each.area] = Square(name, name, _LOOKS[each.feature], feature, each.closed)
    south, north = (
        [Square(_square(CAMP, side), terms.CAMPS[side], "camp", side=side)] for side in ground.SIDES
    )
    return [north, *(squares[at : at + COLUMNS] for at in reversed(range(0, CAMP, COLUMNS))), south]


def _notes(fighter: Fighter) -> Iterator[Words]:
    for holds, word in (
        (fighter.routed, say("routed")),
        (fighter.locked, say("locked")),
        (fighter.evading, say("evading")),
    ):
        if holds:
            yield word
    yield say("move {n}", n=fighter.values.move)
    yield say("defence {n}", n=fighter.values.defence)
    if (n := fighter.value("melee")) is not None:
        yield say("melee {n}", n=n)
    if (n := fighter.value("missile")) is not None:
        yield say("missile {n}", n=n)
    if (n := fighter.value("charge")) is not None:
        yield say("charge {n}", n=n)


# What each question offers


def sitings(features: Iterable[Landmark]) -> Offers:
    """B-R-60 and B-R-62."""

    def offers(feature: Landmark) -> Iterator[Offer]:
        named = terms.FEATURES[feature]
        for area in ground.HOME_ROW[ground.DEFENDER] if feature == "fort" else range(COLUMNS, CAMP):
            for edge in get_args(ground.Edge) if feature in ground.BARRIERS else [None]:
                order = answers.PlaceFeatures((Siting(feature, AREA_NAMES[area], edge),))
                says = Text(_SITINGS[edge].say, {"feature": named, "area": AREA_NAMES[area]})
                yield Offer(order, says, area)

    return {feature: list(offers(feature)) for feature in features}


def postings(
    options: Options, order: type[answers.DeployUnits | answers.MoveOnField | answers.FallBack]
) -> Offers:
    def offer(area: int) -> Offer:
        says = say("{unit} to {area}", unit=PIECE, area=terms.area_name(area))
        return Offer(order((Posting(PIECE, AREA_NAMES[area]),)), says, area)

    return {fighter: list(map(offer, areas)) for fighter, areas in options.items()}


def stands(onsets: Iterable[Onset]) -> Offers:
    meet = Offer(answers.MeetAttack((PIECE,)), say("{unit} meets the enemy", unit=PIECE))
    evade = Offer(answers.MeetAttack((), (PIECE,)), say("{unit} evades", unit=PIECE))
    return {
        fighter: [meet, evade] if fighter in onset.may_evade else [meet]
        for onset in onsets
        for fighter in onset.unlocked
    }


def aims(options: Targets) -> Offers:
    def offer(target: Fighter) -> Offer:
        says = say("{unit} against {target}", unit=PIECE, target=target.title)
        return Offer(answers.NameTargets((Aiming(PIECE, target.id),)), says, target=target.id)

    return {fighter: list(map(offer, targets)) for fighter, targets in options.items()}


def picks(fighters: Iterable[Fighter]) -> Offers:
    return {each: [Offer(answers.PickUnits((each.id,)), each.title)] for each in fighters}


def crowds(foes: Crowds) -> Offers:
    """Pointing at any unit names its area."""
    return {
        fighter: [Offer(AREA_NAMES[area], say("A unit must leave {area}", area=AREA_NAMES[area]))]
        for area, crowd in foes.items()
        for fighter in crowd
    }
