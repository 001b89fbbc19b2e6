"""Finds units, ships and centres by hex and by owner without a search."""

from typing import Generic, Protocol, TypeVar

from fiefdom.core.hexes import Hex


class Piece(Protocol):
    hex: Hex
    owner: str

    @property
    def id(self) -> str: ...


P = TypeVar("P", bound=Piece)


class Index(Generic[P]):
    """The only way to add, move, hand over or remove a piece.

    Pieces come in order of id, so the order in which they are stored decides nothing.
    """

    def __init__(self, pieces: dict[str, P]) -> None:
        self._pieces = pieces
        self._by_hex: dict[Hex, dict[str, P]] = {}
        self._by_owner: dict[str, dict[str, P]] = {}
        self._sorted: dict[str, list[P]] = {}
        for piece in pieces.values():
            self._enter(piece)

    def at(self, hex: Hex) -> list[P]:
        here = self._by_hex.get(hex)
        return [here[id] for id in sorted(here)] if here else []

    def of(self, owner: str) -> list[P]:
        if owner not in self._sorted:
            owned = self._by_owner.get(owner, {})
            self._sorted[owner] = [owned[id] for id in sorted(owned)]
        return self._sorted[owner].copy()

    def count_of(self, owner: str) -> int:
        return len(self._by_owner.get(owner, ()))

    def add(self, piece: P) -> P:
        self._pieces[piece.id] = piece
        self._enter(piece)
        self._sorted.pop(piece.owner, None)
        return piece

    def remove(self, piece: P) -> None:
        del self._pieces[piece.id]
        del self._by_hex[piece.hex][piece.id]
        del self._by_owner[piece.owner][piece.id]
        self._sorted.pop(piece.owner, None)

    def move(self, piece: P, hex: Hex) -> None:
        self.remove(piece)
        piece.hex = hex
        self.add(piece)

    def hand_over(self, piece: P, owner: str) -> None:
        self.remove(piece)
        piece.owner = owner
        self.add(piece)

    def _enter(self, piece: P) -> None:
        self._by_hex.setdefault(piece.hex, {})[piece.id] = piece
        self._by_owner.setdefault(piece.owner, {})[piece.id] = piece
