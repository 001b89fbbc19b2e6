"""The tables and calculators alone, so that `fiefdom calc` need not load every chapter."""

from pathlib import Path

from fiefdom.core.reckoner import Reckoner
from fiefdom.rules.eden.calculators import CALCULATORS
from fiefdom.rules.eden.tables import Tables

RECKONER = Reckoner(
    name="eden", folder=Path(__file__).parent, tables=Tables, calculators=CALCULATORS
)
