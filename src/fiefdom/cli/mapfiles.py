"""The arguments that bring a referee's map in from the disk."""

from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Annotated

import typer

from fiefdom.cli.shell import pairs, read_file

if TYPE_CHECKING:
    from fiefdom.core.geography import Geography

Corrections = Annotated[
    list[str] | None,
    typer.Option(metavar="WORD=TERRAIN", help="What a word on the map means. May be repeated."),
]
Tilesets = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="A Tiled tileset that is not where the map says. May be repeated."
    ),
]

_TILESET_ENDINGS = (".tsx", ".tsj", ".json", ".xml")


def corrections(typed: list[str] | None) -> dict[str, str]:
    return pairs(typed or [], "WORD=TERRAIN")


def load_map(path: Path, tilesets: list[Path] | None) -> "Geography":
    from fiefdom.exchange.maps import read_map

    def beside(source: str) -> bytes | None:
        """Only a plain file by a relative path: never an address, a network share or a device."""
        named = PureWindowsPath(source)
        if named.anchor or ":" in source or named.suffix.lower() not in _TILESET_ENDINGS:
            return None
        try:
            file = path.parent.joinpath(*named.parts)
            return read_file(file) if file.is_file() else None
        except OSError:
            return None

    files = {str(file): read_file(file) for file in (path, *(tilesets or ()))}
    return read_map(files, fetch=beside)
