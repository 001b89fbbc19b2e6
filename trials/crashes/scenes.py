"""The commands that are harmed, and what must hold afterwards."""

import shutil

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fiefdom import Game, rule_sets, save
from fiefdom.campaigns import open_store
from trials.crashes.children import Child, command

_EARLIER = b"A good file from before."


def furnish(store, names=None):
    """Keeps the store in use as "played": a game of each rule set, with orders filed."""
    for name in names or rule_sets():
        game = Game.new(name, seats=2, seed="crashes")
        game.resolve(defaults=True, stewards=list(game.seats))
        open_store().create(name, game)
        for seat in game.seats:
            game, _ = open_store().file(name, seat, game.suggest(seat))
        (store.folder / f"{name}.fiefdom").write_bytes(save(game))
    store.keep("played")


def _outdated(store):
    if "outdated" not in store.kept:
        store.reset("played")
        open_store()
        MigrationExecutor(connection).migrate([(a, "0001_initial") for a in ("web", "campaigns")])
        store.keep("outdated")
    return "outdated"


class Scene:
    """A command, with the store and the files in `out` as they are before it and after it."""

    def __init__(self, store, kept, *words, game=None):
        self.store, self._kept, self._game = store, kept, game
        self.name, self._out = f"{' '.join(map(str, words[:2]))} on {kept}", store.folder / "out"
        self.work = command(*(str(word).replace("OUT", str(self._out)) for word in words))
        self._earlier, self._is_spent = [], True
        self.set()
        self._before = store.facts()
        assert (outcome := self.work()).status == 0, outcome
        self._after, self._written = store.facts(), self._files()
        self._earlier, self._is_spent = dict.fromkeys(self._written, _EARLIER), True

    def set(self):
        if self._is_spent:
            self.store.reset(self._kept)
        shutil.rmtree(self._out, ignore_errors=True)
        self._out.mkdir()
        for name in self._earlier:
            (self._out / name).write_bytes(_EARLIER)
        self._is_spent = True

    def start(self, watcher):
        self.set()
        return Child(self.work, watcher)

    def _files(self):
        return {file.name: file.read_bytes() for file in self._out.iterdir()}

    def judge(self, outcome):
        """Which side of the command things are on, and what is wrong."""
        found = self.store.facts(), self._files()
        sides = {"before": (self._before, self._earlier), "after": (self._after, self._written)}
        side = next((side for side, whole in sides.items() if found == whole), "in between")
        faults = list(_misreported(outcome, side))
        if side == "in between":
            faults.append("it is neither before nor after")
        elif self._kept == "played":
            self._is_spent = found[0] != self._before
            if outcome.status and side == "after" and "saved" not in outcome.said:
                faults.append(f"it is there, which the message does not allow: {outcome.said}")
            game = self._game if side == "after" or self._game in rule_sets() else None
            if game and (verified := command("verify", game)()).status:
                faults.append(f"verify fails: {verified.said}")
        elif (again := self.work()).status or self.store.facts() != self._after:
            faults.append(f"the next start does not finish the work: {again.said}")
        return side, [f"{self.name}: {fault}" for fault in faults]


def _misreported(outcome, side):
    status, said = outcome
    if status == 0 and side != "after":
        yield "it was acknowledged, but is not there"
    if status and (status != 1 or said.count("\n") != 1 or "fault of its own" in said):
        yield f"no clear message: {said}"
    if "game was saved" in said and side != "after":
        yield "it says that the change was saved"


def resolving(store, name):
    return Scene(store, "played", "resolve", name, "--defaults", game=name)


def undoing(store, name):
    return Scene(store, "played", "undo", name, game=name)


def importing(store, name):
    return Scene(store, "played", "import", store.folder / f"{name}.fiefdom", "new", game="new")


def filing(store, name):
    post = store.folder / "post.txt"
    post.write_text("")
    return Scene(store, "played", "orders", name, "referee", post, game=name)


def upgrading(store, name):
    return Scene(store, _outdated(store), "verify", name)


def first_use(store, _=None):
    return Scene(store, None, "tick")
