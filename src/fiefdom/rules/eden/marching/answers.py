"""The short answers to a question in mid-season. Any martial order is an answer too."""

from typing import ClassVar

from fiefdom.core.orders.declaration import Order


class Reaction(Order, frozen=True):
    rule = "E-R-18"
    word: ClassVar[str]


class ResumeRoute(Reaction, frozen=True):
    """The units carry on with the orders that they have."""

    phrasings = ("resume|continue [route|march]",)
    example = word = "resume"


class StayHere(Reaction, frozen=True):
    """The units concerned stay where they are. Sheltered ones keep behind their walls."""

    phrasings = ("stay|wait|hold [here|put|position]",)
    example = word = "stay"


class BesiegeHere(Reaction, frozen=True):
    """The units before the foreign centre lay siege to it."""

    phrasings = ("besiege|siege [it|them]", "lay siege")
    example = word = "besiege"


class AssaultHere(Reaction, frozen=True):
    """The units before the enemy's centre storm it."""

    phrasings = ("assault|attack|storm [it|them]",)
    example = word = "assault"


class SallyHere(Reaction, frozen=True):
    """The sheltered units come out to fight the besiegers."""

    phrasings = ("sally [out|forth]",)
    example = word = "sally"


class FollowPlan(Reaction, frozen=True):
    """Gives the orders that you stored with `upon alarm`."""

    phrasings = ("follow plan",)
    example = word = "follow plan"
