"""A season's orders, the most pressing first, since actions and RP run out."""

from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.steward import (
    campaign,
    defence,
    fleet,
    frontier,
    investing,
    magic,
    recruiting,
    statecraft,
)
from fiefdom.rules.eden.steward.character import nature_of
from fiefdom.rules.eden.steward.desk import Desk
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.world.founding import FoundRealm


def orders(view: View, tables: Tables, chance: Random, temper: Temperament | None) -> list[Order]:
    """With no `temper`, the realm has the one that suits it. The referee gives no orders."""
    if not view.seat or not (realm := view.realms.get(view.seat)):
        return []
    desk = Desk(view, tables, view.seat, nature_of(realm, temper), chance)
    if not realm.capital:
        _found(desk)
        return desk.orders
    frontier.move_camps(desk)
    desk.open_accounts()
    _govern(desk)
    _command(desk)
    investing.invest(desk)
    recruiting.honour(desk)  # last, since the lines above use the old name
    return desk.orders


def _found(desk: Desk) -> None:
    realm = desk.realm
    desk.give(
        FoundRealm(
            civilisation=realm.civilisation,
            race=realm.race,
            government=realm.government,
            alignment=realm.alignment,
        )
    )


def _govern(desk: Desk) -> None:
    """The Regent actions that cannot wait."""
    statecraft.stand_by_allies(desk)
    desk.prey = statecraft.pick_a_quarrel(desk)
    statecraft.negotiate(desk)
    frontier.annex(desk)
    if desk.temperament.attacks and desk.foes:
        campaign.prepare(desk, desk.foes)
    magic.cast(desk)
    recruiting.muster(desk)
    fleet.launch_warships(desk)
    recruiting.form_up(desk)


def _command(desk: Desk) -> None:
    fleet.land_the_stranded(desk)
    defence.post_guards(desk)
    defence.relieve(desk)
    if desk.temperament.attacks and desk.foes:
        campaign.gather_news(desk)
        campaign.attack(desk)
    frontier.explore(desk)
    recruiting.train(desk)
    recruiting.retrench(desk)
    defence.stand_down(desk)
    fleet.put_to_sea(desk)
