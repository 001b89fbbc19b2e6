"""The table of realms, ranked by the sizes of their centres, which everybody can see."""

from fiefdom.rules.eden import realms
from fiefdom.rules.eden.herold import words
from fiefdom.rules.eden.herold.pen import Pen
from fiefdom.rules.eden.herold.records import Standing
from fiefdom.rules.eden.herold.tables import Herold
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.terms import title


def ranked(state: State, figures: Herold) -> dict[str, Standing]:
    """By realm, from the top. Realms with equal points share a rank."""
    before = state.herold.ranks if state.herold else {}
    rows = {}
    for id in realms.playing(state):
        if centres := realms.centres_of(state, id):
            greatest = max(centres, key=lambda centre: figures.points[centre.size])
            points = sum(figures.points[centre.size] for centre in centres)
            boast = f"{greatest.name} ({title(greatest.size)})"
            name = realms.name(state, id)
            rows[id] = Standing(0, name, len(centres), points, boast, before.get(id, 0))
    rows = dict(sorted(rows.items(), key=lambda row: -row[1].points))
    first_with: dict[int, int] = {}
    for place, row in enumerate(rows.values(), 1):
        row.rank = first_with.setdefault(row.points, place)
    return rows


def verdict(pen: Pen, rows: list[Standing]) -> str:
    """A word on who leads, and on the best climber or else the worst fall."""
    if len(rows) < 2:
        return ""
    leaders = [row for row in rows if row.rank == 1]
    top, chasing = rows[0], rows[len(leaders) :]
    facts = {"realm": words.listed(row.realm for row in leaders)}
    if not chasing:
        part = "level"
    elif len(leaders) > 1:
        part = "shared"
    else:
        was_shared = sum(row.was == 1 for row in rows) > 1
        part = {0: "first", 1: "clear" if was_shared else "held"}.get(top.was, "taken")
        facts["margin"] = words.counted(top.points - chasing[0].points, "point")
        facts["other"] = words.listed(row.realm for row in chasing if row.rank == chasing[0].rank)
    sentences = [pen.write("standings", part, facts)]
    if moved := [row for row in chasing if row.was and row.was != row.rank]:
        mover = max(moved, key=lambda row: (row.was > row.rank, abs(row.was - row.rank)))
        facts = {
            "realm": mover.realm,
            "places": words.counted(abs(mover.was - mover.rank), "place"),
            "nth": words.ordinal(mover.rank),
        }
        sentences.append(pen.write("standings", "up" if mover.was > mover.rank else "down", facts))
    return " ".join(sentences)
