"""Tax rates, raising money, and what surplus gold is built into."""

from collections.abc import Iterator
from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre import loyalty, realm
from fiefdom.rules.borgherre.actions.building import PALACE, Build, highest
from fiefdom.rules.borgherre.actions.finances import Borrow, Convert, conversion_limit
from fiefdom.rules.borgherre.actions.largesse import Grant
from fiefdom.rules.borgherre.policies import SetTax, WagesInRp
from fiefdom.rules.borgherre.state import Rate
from fiefdom.rules.borgherre.steward.survey import Survey

_COMFORTABLE, _RICH = 10, 40
_WAR_LOAN = 8


def taxes(survey: Survey, *, restate: bool) -> Iterator[Order]:
    for id in survey.governed:
        rate = _bearable_rate(survey, id)
        if restate or rate != realm.tax_rate(survey.view, survey.me, id):
            survey.purse.tax[id] = rate
            yield SetTax(rate, id)
    if survey.wages and not survey.purse.policy.rp_for_wages:
        yield WagesInRp()


def _bearable_rate(survey: Survey, province: str) -> Rate:
    """The most that costs no loyalty, since the law cancels a grade or two (B-LOY-09)."""
    land = survey.view.provinces[province]
    share = loyalty.law_share(survey.view, survey.tables, province)
    slack = (share >= loyalty.HALF) + (share == loyalty.ALL) - (land.conquest is not None)
    is_restless = province in survey.restless
    if slack < 0 or (is_restless and survey.tax[survey.level(province)]["light"] < 3):
        return "none" if is_restless else "light"
    if slack:
        return "heavy"
    return "moderate" if share >= loyalty.HALF or land.loyalty == "strong" else "light"


def allow_for_instalments(survey: Survey) -> None:
    """They are taken before the free actions, so the worst must be reckoned with."""
    for project in survey.view.projects:
        if project.owner == survey.me:
            survey.spend(min(highest(project.pace), project.price - project.paid))


def funds(survey: Survey) -> Iterator[Order]:
    view, purse = survey.view, survey.purse
    if (bars := purse.gp // survey.tables.income.gp_per_gb) and survey.spare_gb < _COMFORTABLE:
        bars = min(bars, conversion_limit(view, survey.tables, survey.me) - purse.converted)
        if bars > 0:
            purse.gb += bars
            yield Convert(bars)
    if survey.foes and not (survey.spare_gb or survey.is_caretaker):
        in_debt = any(loan.borrower == survey.me for loan in view.loans)
        if not in_debt and survey.income - survey.bills >= _WAR_LOAN / 2:
            yield Borrow(_WAR_LOAN)


def works(survey: Survey, kept_gb: int, chance: Random) -> Iterator[Order]:
    """One work at a time, and last of the free actions, as its first instalment is rolled."""
    view, spare = survey.view, survey.spare_gb - kept_gb
    if spare >= _RICH and chance.random() < 0.2:
        survey.spend(2)
        yield Grant(gb=2, titles=1)
    sites = {project.province for project in view.projects if project.owner == survey.me}
    if sites.intersection(survey.home) and spare < _RICH / 2:
        return
    wanted = (work for id in survey.home if id not in sites for work in _wanted(survey, id))
    needs, order = min(wanted, key=lambda work: work[0], default=(0, None))
    if order and spare >= needs * (2 if survey.is_caretaker else 1):
        survey.spend(highest(survey.tables.building.slow.pace))
        yield order


def _wanted(survey: Survey, province: str) -> Iterator[tuple[int, Build]]:
    """Each work, after the spare gold at which it is worth beginning."""
    land = survey.view.provinces[province]
    price = survey.tables.terrain[land.terrain].road
    if price is not None and not land.roads and land.level:
        has_guild = realm.holding(survey.view, province, "guild", survey.me)
        yield price // 2 + (2 if has_guild else _COMFORTABLE), Build(province, "roads")
    for bank in land.rivers:
        if bank not in land.bridges and bank in survey.home and province < bank:
            yield _COMFORTABLE, Build(province, "stone_bridge", bank)
    if land.castle and PALACE not in land.works:
        yield _RICH, Build(province, "palace")
