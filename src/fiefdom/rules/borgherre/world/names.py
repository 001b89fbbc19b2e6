"""Names for invented regents and provinces."""

from collections.abc import Iterator
from itertools import count
from random import Random

from fiefdom.core.orders.names import name_key

_REGENTS = (
    "Astrid Bjørn Gudrun Håkon Ingrid Sverre Ragnhild Torstein Åse Eirik Sigrid Øystein Tyra Leif "
    "Solveig Vemund Borghild Jørund Gyda Halvdan Frøya Ketil Alvhild Sæmund Runa Orm Ylva Trygve "
    "Bergljot Skule Torunn Vegard Dagny Aslak Herborg Njål Signe Kåre Vigdis Brage"
)
_BYNAMES = (
    "Jernside Ravnøye Gråfell Langspyd Rødkappe Ulvetann Sølvtunge Blåtann Stormvær Hvitserk "
    "Skarpøks Gullhår Bredskjold Snarfot Ørneblikk Vidfarne Kaldblod Ildhug Lagbøte Tordenrøst "
    "Frostpust Steinhånd Nattvåk Havørn Tveskjold"
)
_STEMS = (
    "Bjørk Ravn Ulv Ørne Elg Gran Furu Ask Alm Eike Hassel Rogn Selje Lyng Stein Jern Sølv Gull "
    "Grå Blå Rød Svart Kvit Grøn Frost Storm Tåke Måne Sol Vind Troll Jotun Tors Frøys Odins Ulls "
    "Njords Konge Jarls Munke Bjørne Gaupe Hjorte Falke Svane Trane Lakse Bever Hauke Kråke Lang "
    "Brei Djup Høg Kald Vår Bratt Mørk Ljå Skjær"
)
_MIDDLES = "ås dal nes vik berg li mo sjø vass foss haug lund mark voll eng sand rud tun stad holt"
_QUARTERS = "Øvre Nedre Østre Vestre Nordre Søndre Indre Ytre Store Vesle"
_COASTAL = "vik nes fjord sund øy våg strand havn"
_MOUNTAINS = "fjell tind horn skard egg nut"
_ENDINGS = {
    "plains": "voll vang eng land heim stad åker bø",
    "forest": "skog mark lund holt ved rød",
    "hills": "ås haug li dal hei bakke",
    "swamp": "myr mose tjern sump",
    "tundra": "vidde fly hø mo",
    "desert": "sand øde aur mo",
    "glacier": "bre fonn jøkul",
}


def regent_names(chance: Random) -> Iterator[str]:
    names, bynames = _REGENTS.split(), _BYNAMES.split()
    chance.shuffle(names)
    yield from names
    for lap in range(len(bynames)):
        yield from (f"{name} {bynames[(lap + n) % len(bynames)]}" for n, name in enumerate(names))


def province_name(terrain: str, is_coastal: bool, used: set[str], chance: Random) -> str:
    """It suits the land, and grows longer only as the short names run out."""
    by_the_sea = is_coastal and chance.random() < 0.5
    endings = (_COASTAL if by_the_sea else _ENDINGS.get(terrain, _MOUNTAINS)).split()
    tries = count()
    while True:
        tried = next(tries)
        middles = chance.choices(_MIDDLES.split(), k=tried // 6)
        name = "".join((chance.choice(_STEMS.split()), *middles, chance.choice(endings)))
        if tried % 6 > 2:
            name = f"{chance.choice(_QUARTERS.split())} {name}"
        is_sayable = not any(letter * 3 in name for letter in name)
        if is_sayable and name_key(name) not in used:
            used.add(name_key(name))
            return name
