"""Every chapter's calculators."""

from fiefdom.core import custom_actions
from fiefdom.rules.eden.army.calculators import CALCULATORS as ARMY
from fiefdom.rules.eden.battle.forecaster import FORECASTER
from fiefdom.rules.eden.economy.calculators import CALCULATORS as ECONOMY
from fiefdom.rules.eden.navy.calculators import CALCULATORS as NAVY
from fiefdom.rules.eden.spells.calculators import CALCULATORS as SPELLS

CALCULATORS = (
    ARMY
    | {"forecast": FORECASTER}
    | ECONOMY
    | NAVY
    | SPELLS
    | {"custom": custom_actions.CALCULATOR}
)
