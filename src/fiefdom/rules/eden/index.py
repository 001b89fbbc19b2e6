"""Finds units, ships and centres by hex and by owner without a search."""

from bisect import bisect_left, insort
from collections import defaultdict
from operator import attrgetter
from typing import Generic, Protocol, TypeVar

from fiefdom.core.hexes import Hex


class Piece(Protocol):
    hex: Hex
    owner: str

    @property
    def id(self) -> str: ...


P = TypeVar("P", bound=Piece)

_ID = attrgetter("id")


class Index(Generic[P]):
    """The only way to add, move, hand over or remove a piece.

    Pieces come in order of id, so the order in which they are stored decides nothing.
    """

    def __init__(self, pieces: dict[str, P]) -> None:
        self._pieces = pieces
        self._by_hex: defaultdict[Hex, list[P]] = defaultdict(list)
        self._by_owner: defaultdict[str, list[P]] = defaultdict(list)
        for piece in sorted(pieces.values(), key=_ID):
            self._by_hex[piece.hex].append(piece)
            self._by_owner[piece.owner].append(piece)

    def at(self, hex: Hex) -> list[P]:
        return [*self._by_hex.get(hex, ())]

    def of(self, owner: str) -> list[P]:
        return [*self._by_owner.get(owner, ())]

    def count_of(self, owner: str) -> int:
        return len(self._by_owner.get(owner, ()))

    def add(self, piece: P) -> P:
        self._pieces[piece.id] = piece
        insort(self._by_hex[piece.hex], piece, key=_ID)
        insort(self._by_owner[piece.owner], piece, key=_ID)
        return piece

    def remove(self, piece: P) -> None:
        del self._pieces[piece.id]
        _take_out(self._by_hex[piece.hex], piece)
        _take_out(self._by_owner[piece.owner], piece)

    def move(self, piece: P, hex: Hex) -> None:
        self.remove(piece)
        piece.hex = hex
        self.add(piece)

    def hand_over(self, piece: P, owner: str) -> None:
        self.remove(piece)
        piece.owner = owner
        self.add(piece)


def _take_out(pieces: list[P], piece: P) -> None:
    del pieces[bisect_left(pieces, piece.id, key=_ID)]
