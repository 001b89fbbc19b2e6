"""Input past a limit is refused at once, and below it the cost grows in line with the size."""

from functools import partial

from fiefdom import Game, load
from fiefdom.core.limits import MB
from trials.fuzz.games import RULES
from trials.limits import inputs
from trials.limits.inputs import house, map_file, post, setup, sheet
from trials.limits.measuring import cost_of

_PROVINCES, _SEATS, _UNPACKED = "100,000 provinces", "1,000 seats", "256 MB"
_MAPS = {
    "Text Mapper": inputs.text_mapper,
    "CSV": inputs.map_table,
    "Tiled": inputs.tiled,
    "Worldographer": inputs.worldographer,
    "Azgaar": inputs.azgaar,
}
_SETUPS = {
    "borgherre": inputs.borgherre_setup,
    "crown": inputs.crown_setup,
    "eden": inputs.eden_setup,
}

PAST = {
    "a post of 1 MB and a byte": ("1 MB", lambda: post("x" * (MB + 1))),
    "a post of 5,001 lines": ("5,000 lines", lambda: post("Hail!\n" * 5_001)),
    "a post of 100,000 line breaks in markup": ("5,000 lines", lambda: post("Hi[br]" * 100_000)),
    "50,000 orders on one line": ("1,000 orders", lambda: post("raise guard;" * 50_000)),
    "50,000 chained orders": ("1,000 orders", lambda: post("raise guard then " * 50_000 + "raid")),
    **{
        f"1,001 {rules} orders": ("1,000 orders", partial(inputs.stewards_post, rules, 1_001))
        for rules in RULES
    },
    "quotes 51 deep": ("50 deep", lambda: post("[quote]" * 51)),
    "101 dice": ("100 dice", lambda: inputs.roll("101d6")),
    "house rules of 1 MB and a byte": ("1 MB", lambda: house("#" * (MB + 1))),
    "a key of 400,000 parts": ("50 parts", lambda: house("a." * 400_000 + "a = 1")),
    "a number of 5,000 digits in an edit": ("1,000,000,000", lambda: inputs.edit("9" * 5_000)),
    "a set-up of 64 MB and a byte": ("64 MB", lambda: setup("#" * (64 * MB + 1))),
    "a map of 64 MB and a byte": ("64 MB", lambda: map_file(bytes(64 * MB + 1))),
    "a sheet of 64 MB and a byte": ("64 MB", lambda: sheet("units.csv", bytes(64 * MB + 1))),
    "an archive of 64 MB and a byte": ("64 MB", lambda: partial(load, bytes(64 * MB + 1))),
    "a map that unpacks to 2 GB": (_UNPACKED, lambda: map_file(inputs.gzip_bomb())),
    "an archive that unpacks to 2 GB": (_UNPACKED, lambda: partial(load, inputs.gzip_bomb())),
    "a workbook that unpacks to 257 MB": (_UNPACKED, lambda: sheet("a.xlsx", inputs.zip_bomb())),
    "1,001 seats asked for": (_SEATS, lambda: partial(Game.new, "eden", seats=1_001)),
    "100,001 provinces asked for": (_PROVINCES, lambda: partial(Game.new, "eden", size=100_001)),
    "a sheet of 1,001 seats": (_SEATS, partial(inputs.players_sheet, 1_001)),
    "a sheet of 100,001 provinces": (_PROVINCES, partial(inputs.provinces_sheet, 100_001)),
    **{
        f"1,001 seats in a set-up of {rules}": (_SEATS, partial(make, 1_001, 2_000))
        for rules, make in _SETUPS.items()
    },
    **{
        f"100,001 provinces in a set-up of {rules}": (_PROVINCES, partial(make, 2, 100_001))
        for rules, make in _SETUPS.items()
    },
    **{
        f"100,001 provinces in a map from {format}": (_PROVINCES, partial(make, 100_001))
        for format, make in _MAPS.items()
    },
}
"""What the refusal must name, and the input."""

USUAL = {
    **{f"{rules} posts, by orders": (50, partial(inputs.stewards_post, rules)) for rules in RULES},
    **{f"{r} set-ups, by provinces": (400, partial(make, 4)) for r, make in _SETUPS.items()},
    **{f"{format} maps, by provinces": (2_000, make) for format, make in _MAPS.items()},
    "a post of prose, by lines": (400, lambda n: post("Rain falls on the fields of home.\n" * n)),
    "house rules, by additions": (50, inputs.custom_actions),
    "house rules, by copies": (50, inputs.copied_units),
    "a CSV sheet, by provinces": (500, inputs.provinces_sheet),
    "a workbook, by provinces": (200, inputs.workbook),
    "an archive, by turns": (10, inputs.archive),
    "typed dice, by faces": (10_000, inputs.faces),
}
"""The usual size, and the input at any size. It must be accepted."""

UNFRIENDLY = {
    "a post of one long word": (90_000, lambda n: post("move " + "x" * n + " to Heartland")),
    "a post of semicolons": (45_000, lambda n: post("raid " + "x;" * n)),
    "a post of quotation marks": (90_000, lambda n: post("raid " + '"' * n)),
    "a post of closed quotes": (5_000, lambda n: post("[quote]a[/quote]" * n)),
    "a post of open brackets": (9_000, lambda n: post("[quote [b " * n)),
    "a post of tildes and stars": (9_000, lambda n: post("~~~ *a _b " * n)),
    "a post of stacked accents": (20_000, lambda n: post("a" + "\u0301\u0316" * n)),
    "a post of decimal points": (45_000, lambda n: post("raid " + "1." * n + "1x")),
    "a post of near-miss names": (90, lambda n: post("move Royl Army to Trol Valey\n" * n)),
    "an order that lists near-miss names": (
        16,
        lambda n: post("move " + "Royl Army, " * n + "to Heartland"),
    ),
    "an order of joining words": (12, lambda n: post("give " + "to and the in " * n)),
    "orders within orders": (12, lambda n: post("always if attacked then " * n + "raid")),
    "an edit of brackets": (90_000, lambda n: inputs.edit("[" * n)),
    "a set-up of dots in a comment": (90_000, lambda n: setup("# " + '.".a' * n)),
    "a map of one long line": (900_000, lambda n: map_file("0101 " + '"a ' * n)),
    "a map with one long river": (
        9_000,
        lambda n: map_file("0101 a\n" + "0101-" * n + "0102 river"),
    ),
    "a cell of line breaks": (
        12_000,
        lambda n: sheet("provinces.csv", 'Name,Borders\nA,"B' + "\n" * n + 'C"'),
    ),
    "a cell of apostrophes": (
        6_000,
        lambda n: sheet("provinces.csv", 'Name,Borders\nA,"B' + "\n'" * n + 'C"'),
    ),
}
"""As `USUAL`, but it may be refused."""

_GROWTH = 20
"""Ten times the input may cost twice its share. A square would cost a hundred times."""
_NOISE = {"seconds": 0.02, "megabytes": 2}


def past(what):
    limit, make = PAST[what]
    cost = cost_of(make)
    faults = [cost.fault] if cost.fault else []
    if not faults and not ("limit of" in cost.refusal and limit in cost.refusal):
        faults.append(f"It does not name the limit of {limit}: {cost.refusal or 'accepted'}")
    if cost.seconds > 1:
        faults.append("That is more than a second.")
    return f"{what}: refused in {cost.seconds:.2f} CPU s, {cost.megabytes:.0f} MB", faults


def growth(what):
    size, make = (USUAL | UNFRIENDLY)[what]
    small, large = (cost_of(partial(make, n)) for n in (size, 10 * size))
    faults = [cost.fault for cost in (small, large) if cost.fault]
    faults += [cost.refusal for cost in (small, large) if cost.refusal and what in USUAL]
    for unit, noise in _NOISE.items():
        if getattr(large, unit) > _GROWTH * max(getattr(small, unit), noise):
            faults.append(f"The {unit} grow faster than the input.")
    told = (f"{cost.seconds:.2f} CPU s, {cost.megabytes:.0f} MB" for cost in (small, large))
    return f"{what}: at {size:,}, {next(told)}; at {10 * size:,}, {next(told)}", faults


def warm_up():
    """The children are then not charged for loading the program."""
    for rules in RULES:
        post("mve it\nmove it to it", rules)()
    inputs.workbook(3)()


def run():
    warm_up()
    yield from map(past, PAST)
    yield from map(growth, USUAL | UNFRIENDLY)
