"""Standing orders for battle."""

from fractions import Fraction
from typing import Annotated

from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Share, share_text
from fiefdom.core.text import Text, say
from fiefdom.rules.eden.council import Season, name, only
from fiefdom.rules.eden.deeds import Deed, Phase


class DoctrineSet(Event):
    realm: str
    doctrine: Text
    says = say("From now on, {realm} {doctrine}.")


class _Doctrine(Deed, frozen=True):
    phase = Phase.OPENING

    @property
    def is_secret(self) -> bool:
        return True

    def confirm(self, season: Season, realm: str, doctrine: Text) -> None:
        season.record(self.rule, DoctrineSet(name(season, realm), doctrine), to=only(season, realm))


class WithdrawAt(_Doctrine, frozen=True):
    """A standing order: your units quit a battle at the end of a round, from the second on, once
    this share of them is killed or broken. Defenders of an assault and boarders cannot."""

    known_as = "When to withdraw"
    phrasings = ("withdraw|retreat at|after {losses} losses|casualties",)
    rule = "E-SUP-29"
    example = "withdraw at 50% losses"
    is_standing = True
    losses: Annotated[Fraction, Share()]

    def carry_out(self, season: Season, realm: str) -> None:
        season.state.courts[realm].doctrine.withdraws_at = self.losses
        told = say("withdraws from a battle at {share} losses", share=share_text(self.losses))
        self.confirm(season, realm, told)


class NeverWithdraw(_Doctrine, frozen=True):
    """A standing order: your units fight every battle out, as they do until told otherwise."""

    phrasings = ("never withdraw|retreat",)
    rule = "E-SUP-29"
    example = "never withdraw"
    is_standing = True

    def carry_out(self, season: Season, realm: str) -> None:
        season.state.courts[realm].doctrine.withdraws_at = None
        self.confirm(season, realm, say("fights every battle out"))


class RecoverToReserve(_Doctrine, frozen=True):
    """A standing order: thirds of units that are recovered after a battle, and too few to make
    one, wait for more. They cost no upkeep."""

    phrasings = ("recover [troops] to|into reserve",)
    rule = "E-MAR-13"
    example = "recover to reserve"
    is_standing = True

    def carry_out(self, season: Season, realm: str) -> None:
        season.state.courts[realm].doctrine.keeps_thirds = True
        self.confirm(season, realm, say("keeps spare thirds of units in reserve"))


class RecoverToHeal(_Doctrine, frozen=True):
    """A standing order: thirds of units that are recovered after a battle, and too few to make
    one, each heal a wound on a survivor. They do so until you order otherwise."""

    phrasings = ("recover [troops] to heal",)
    rule = "E-MAR-13"
    example = "recover to heal"
    is_standing = True

    def carry_out(self, season: Season, realm: str) -> None:
        season.state.courts[realm].doctrine.keeps_thirds = False
        self.confirm(season, realm, say("spends spare thirds of units on its wounded"))
