"""Ventures that stewards attempt, and what the stand-in referee makes of them."""

from typing import NamedTuple


class Tale(NamedTuple):
    """`prize` is the referee's effect on a success: {n} is 1 to 3, and {name} is not yet in use."""

    goal: str
    triumph: str
    setback: str
    prize: str
    prize_name: str = ""
    secret: bool = False
    needs_a_free_hand: bool = False


TALES = (
    Tale(
        "Drain the marshes along the old road",
        "The dykes hold, and barley stands where herons fished.",
        "The spring flood takes the dykes, the spades and one surveyor.",
        "award {n} parcels in {home}",
    ),
    Tale(
        "Train a corps of griffin knights",
        "After a season of broken arms, the first wing takes the air.",
        "The griffins eat the horses and leave.",
        'award force "{name}" strength {n} upkeep 1',
        "{} Griffin Wing",
        needs_a_free_hand=True,
    ),
    Tale(
        "Hold a great tourney and charge for the seats",
        "Lances splinter for three days, and every bench is paid for.",
        "It rains. The champion's horse wins more cheers than the champion.",
        "award {n} ducats",
    ),
    Tale(
        "Open a wool fair to foreign merchants",
        "Bales go out, silver comes in, and the merchants promise to return.",
        "The merchants come, look, and buy next door.",
        'add revenue "{name}" worth 1 in {home}',
        "{} Wool Fair",
    ),
    Tale(
        "Sell forged relics to the abbeys",
        "Three abbeys now own the same saint's thumb, and none will admit it.",
        "The abbot knows a pig's knuckle when he sees one.",
        "award {n} ducats",
        secret=True,
    ),
    Tale(
        "Clear the wolves from the high pastures",
        "The shepherds go up to the summer grass for the first time in years.",
        "The hunters come home early, and will not say why.",
        "award 1 parcel in {home}",
    ),
    Tale(
        "Hire a battle-mage from the southern towers",
        "She arrives with nine trunks, and sets fire to a hill by way of references.",
        "The man who comes can do card tricks.",
        'award force "{name}" strength 2 upkeep 2',
        "{} Tower Mage",
        needs_a_free_hand=True,
    ),
)
