"""The Wyrm's Due: pay the dragon as little as you dare, or lure it onto your hidden spears."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated

from fiefdom import kit
from fiefdom.kit import Event, Order, Refusal, Sum, plus, rolled, say

Count = Annotated[int, kit.Meta(ge=0)]
Price = Annotated[int, kit.Meta(ge=1)]


class Tables(kit.Section, frozen=True):
    dales: list[str]
    gold: Count
    flocks: Count
    hoard: Count
    goal: Count
    flock_price: Price
    knight_price: Price
    rent: Count
    scales: Count
    meal: Count


class Dale(kit.Struct):
    name: str
    gold: Count
    flocks: Count
    knights: Count = 0
    offering: Count = 0
    bait: Count = 0


class Valley(kit.Struct):
    dales: Annotated[dict[str, Dale], kit.Meta(min_length=2)]
    hoard: Count
    turn: int = 1
    winner: str = ""

    def dale(self, id: str) -> Dale:
        if id not in self.dales:  # the referee has removed it since the order was filed
            raise Refusal(say("That dale is no more."))
        return self.dales[id]


Step = kit.Step[Valley, Tables]
View = kit.View[Valley]


def begin(opening: kit.Opening, tables: Tables, chance: Random) -> Valley:
    opening.allow_only("seats")
    names, seats = {kit.slug(name): name for name in tables.dales}, opening.seats or 4
    if not 2 <= seats <= len(names):
        raise Refusal(say("The valley has room for 2 to {most} dales.", most=len(names)))
    dales = {id: Dale(names[id], tables.gold, tables.flocks) for id in list(names)[:seats]}
    return Valley(dales, tables.hoard)


class Offer(Order, frozen=True):
    """Leave gold at the wyrm's door. If it wakes hungry, it visits whoever left least."""

    gold: Annotated[int, kit.Number()]
    phrasings = ("offer|pay {gold} [gold]",)
    rule, example = "W-2", "offer 2 gold"


class Buy(Order, frozen=True):
    """Flocks give wool, and win the game."""

    flocks: Annotated[int, kit.Number()]
    phrasings = ("buy {flocks} flock(s)",)
    rule, example = "W-2", "buy 1 flock"


class Hire(Order, frozen=True):
    """Knights wait in secret for the day you fight the wyrm."""

    knights: Annotated[int, kit.Number()]
    phrasings = ("hire {knights} knight(s)",)
    rule, example = "W-2", "hire 1 knight"
    is_secret = True


class Bait(Order, frozen=True):
    """Make a dale's offering look smaller to the wyrm: a rival's, or your own."""

    dale: Annotated[str, kit.Name("dale")]
    gold: Annotated[int, kit.Number()]
    phrasings = ("bait {dale} with {gold} gold",)
    rule, example = "W-2", "bait Birkdale with 1 gold"


def names(view: View) -> kit.Names:
    dales = [kit.Named(id, dale.name) for id, dale in view.state.dales.items()]
    return kit.Names({"dale": kit.Register(say("dale"), lambda: dales)})


class Paid(Event):
    dale: str
    gold: int
    what: kit.Text
    says = say("{dale} pays {gold} gold for {what}.")


def pay(step: Step, seat: str, gold: int, what: kit.Text) -> None:
    dale = step.state.dales[seat]
    if gold > dale.gold:
        raise Refusal(say("That takes {gold} gold, and you have {n}.", gold=gold, n=dale.gold))
    dale.gold -= gold
    step.record("W-2", Paid(dale.name, gold, what), Sum(what, gold).paid_by(seat), to=(seat,))


def obey(step: Step, seat: str, order: Order) -> None:
    own, tables = step.state.dale(seat), step.tables
    match order:
        case Offer(gold):
            pay(step, seat, gold, say("an offering"))
            own.offering += gold
        case Buy(flocks):
            pay(step, seat, flocks * tables.flock_price, say("sheep"))
            own.flocks += flocks
        case Hire(knights):
            pay(step, seat, knights * tables.knight_price, say("knights"))
            own.knights += knights
        case Bait(dale, gold):
            victim = step.state.dale(dale)
            pay(step, seat, gold, say("bait in {dale}", dale=victim.name))
            victim.bait += gold


class Stirred(Event):
    offered: int
    hunger: int
    says = say("The wyrm stirs. It wants {hunger} gold, and finds {offered}.")


class Sheared(Event):
    dale: str
    gold: int
    says = say("{dale} gains {gold} gold.")


class Won(Event):
    dale: str
    says = say("The hills are white with the sheep of {dale}, which wins the game!")


def resolve(step: Step) -> None:
    valley, dales, tables = step.state, step.state.dales, step.tables
    for dale in dales.values():
        dale.offering = dale.bait = 0
    for filed in step.orders:
        with step.following(filed):
            obey(step, filed.seat, filed.order)

    offered = Sum.of(say("Offerings"), *(plus(d.offering, d.name) for d in dales.values()))
    pairs = plus(sum(dale.flocks for dale in dales.values()) // 2, say("pairs of flocks"))
    hunger = Sum.of(say("Hunger"), rolled(step.roll("d6", "wyrm", "hunger", say("mood"))), pairs)
    valley.hoard += offered.total
    step.record("W-3", Stirred(offered.total, hunger.total), hunger, offered)
    if offered.total < hunger.total:
        rampage(step)

    for seat, dale in dales.items():
        rent, wool = plus(tables.rent, say("rent")), plus(dale.flocks, say("wool"))
        income = Sum.of(say("Income"), rent, wool)
        dale.gold += income.total
        step.record("W-6", Sheared(dale.name, income.total), income.paid_to(seat), to=(seat,))

    *_, second, first = sorted(dales.values(), key=lambda dale: dale.flocks)
    if not valley.winner and first.flocks >= tables.goal and first.flocks > second.flocks:
        valley.winner = first.name
        step.record("W-7", Won(first.name))
    valley.turn += 1


class Swooped(Event):
    dale: str
    says = say("A shadow falls on {dale}.")


class Slain(Event):
    dale: str
    gold: int
    says = say("{dale} slays the wyrm and takes {gold} gold! Deep in the cave, an egg cracks.")


class Feasted(Event):
    dale: str
    flocks: int
    says = say("The wyrm eats {flocks} of the flocks of {dale}.")


def slays(might: int, tables: Tables) -> bool:
    return might >= tables.scales


def rampage(step: Step) -> None:
    valley, tables = step.state, step.tables
    lots = step.lots("wyrm", "prey", say("lots, in case of a tie"))
    seat, dale = min(lots.shuffled(valley.dales.items()), key=lambda d: d[1].offering - d[1].bait)
    step.record("W-4", Swooped(dale.name), lots.roll)

    prompt = say("The wyrm is upon you, and its hoard is {gold}. Hide or fight?", gold=valley.hoard)
    if step.choose(kit.Ask(seat, "wyrm", "W-4", prompt), {"hide": True, "fight": False}, "hide"):
        step.record("W-4", feast(dale, tables.meal))
        return
    roll = step.roll("2d6", seat, "fight", say("luck"))
    might = Sum.of(say("Might in the fight"), rolled(roll), plus(dale.knights, say("knights")))
    dale.knights = 0
    if slays(might.total, tables):
        loot = Sum(say("The hoard"), valley.hoard).paid_to(seat)
        dale.gold, valley.hoard = dale.gold + loot.total, 0
        step.record("W-5", Slain(dale.name, loot.total), might, loot)
    else:
        step.record("W-5", feast(dale, 2 * tables.meal), might)


def feast(dale: Dale, appetite: int) -> Feasted:
    eaten = min(appetite, dale.flocks)
    dale.flocks -= eaten
    return Feasted(dale.name, eaten)


def view(valley: Valley, tables: Tables, seat: str | None) -> View:
    known = kit.copy(valley)
    for id, dale in known.dales.items():
        if seat not in (id, kit.REFEREE):
            dale.gold = dale.knights = 0
    return View(known, seat)


def sheet(view: View, tables: Tables) -> Iterator[kit.Block]:
    valley = view.state
    yield kit.Heading(say("The valley"))
    if valley.winner:
        yield kit.Paragraph(Won(valley.winner).tell())
    yield kit.Paragraph(say("The wyrm lies on {gold} gold.", gold=valley.hoard))
    columns = say("Dale"), say("Flocks"), say("Offered"), say("Bait"), say("Gold"), say("Knights")
    rows: list[list[str | int]] = []
    for id, dale in valley.dales.items():
        secrets = (dale.gold, dale.knights) if view.seat in (id, kit.REFEREE) else ("?", "?")
        rows.append([dale.name, dale.flocks, dale.offering, dale.bait, *secrets])
    yield kit.Table(columns, rows)


def plan(view: View, tables: Tables, chance: Random) -> list[Order]:
    """Hunts the wyrm when the hoard is worth it. Otherwise pays a share, and breeds sheep."""
    dales = view.state.dales
    if not (own := dales.get(view.seat or "")):
        return []
    if own.gold >= tables.knight_price and chance.randint(15, 80) < view.state.hoard:
        return [Hire(own.gold // tables.knight_price)]
    share = min(own.gold, chance.randint(1, 2) + own.flocks // 3)
    flocks, spare = divmod(own.gold - share, tables.flock_price)
    leader = max(dales, key=lambda id: dales[id].flocks)
    spite = spare if dales[leader].flocks > own.flocks + 1 else 0
    wishes = {Offer(share): share, Buy(flocks): flocks, Bait(leader, spite): spite}
    return [order for order, amount in wishes.items() if amount]


def answer(view: View, tables: Tables, question: kit.Question, chance: Random) -> str:
    dale = view.state.dales[question.seat]
    return "fight" if slays(8 + dale.knights, tables) or dale.flocks <= tables.meal else "hide"


class Fight(kit.Request, frozen=True):
    knights: Count


def fight_odds(fight: Fight, tables: Tables) -> kit.Reckoning:
    win = kit.odds(lambda luck: slays(luck + fight.knights, tables), "2d6")[True]
    told = say("The chance of slaying the wyrm is {chance}.", chance=kit.chance_text(win))
    return kit.Reckoning({"win": win}, [kit.Paragraph(told, "W-5")])


RULES: kit.RuleSet[Valley, Tables, View] = kit.RuleSet(
    name="wyrm",
    title=say("The Wyrm's Due"),
    folder=Path(__file__).parent,
    state=Valley,
    tables=Tables,
    orders=[Offer, Buy, Hire, Bait],
    events=[Paid, Stirred, Swooped, Feasted, Slain, Sheared, Won],
    begin=begin,
    resolve=resolve,
    rehearse=obey,
    turn_name=lambda turn: say("Year {turn}", turn=turn),
    seats=lambda valley: {id: dale.name for id, dale in valley.dales.items()},
    balances=lambda valley: {id: dale.gold for id, dale in valley.dales.items()},
    view=view,
    names=names,
    sheet=sheet,
    steward=kit.Steward(orders=plan, answer=answer),
    calculators={"fight": kit.Calculator(say("The odds against the wyrm."), Fight, fight_odds)},
)
