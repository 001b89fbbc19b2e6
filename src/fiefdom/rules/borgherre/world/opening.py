"""A new game, from the referee's set-up."""

from random import Random

from fiefdom.core.files import shaped
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import Opening
from fiefdom.core.text import say
from fiefdom.rules.borgherre.state import State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.world.founding import found
from fiefdom.rules.borgherre.world.setup import Setup


def begin(opening: Opening, tables: Tables, chance: Random) -> State:
    setup = shaped(opening.setup or {}, Setup, say("The set-up file"))
    try:
        if not setup.provinces:
            raise Refusal(say("There must be a regent and a province."))
        return found(setup, tables)
    except Refusal as refusal:
        raise Refusal(say("The set-up file: {why}", why=refusal.reason)) from None
