"""Reads a referee's map from the bytes of its files. The content tells the format."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element

from fiefdom.core import limits
from fiefdom.core.geography import Geography
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.exchange.maps import azgaar, table, textmapper, tiled, worldographer
from fiefdom.exchange.maps.unpacking import opened

__all__ = ["read_map"]

Fetch = Callable[[str], bytes | None]


def read_map(files: bytes | Mapping[str, bytes], *, fetch: Fetch | None = None) -> Geography:
    """`files` is a map's content, or the names and contents of a map and its tilesets.

    `fetch` is asked for any other tileset that the map names. Without it, nothing else is read.
    """
    given = {"": files} if isinstance(files, bytes) else files
    limits.UPLOAD_BYTES.check(sum(map(len, given.values())))
    by_name = {_base(name): content for name, content in given.items()}

    def tileset(source: str) -> bytes | None:
        return given.get(source) or by_name.get(_base(source)) or (fetch(source) if fetch else None)

    refusals = []
    for content in given.values():
        try:
            read = _reader(content, tileset)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if read:
            return read()
    if refusals:
        raise refusals[0]
    raise Refusal(say("There is no map here. A tileset must come with its .tmx or .tmj file."))


def _base(path: str) -> str:
    return PureWindowsPath(path).name.casefold()  # which knows both kinds of slash


def _reader(content: bytes, tileset: Fetch) -> Callable[[], Geography] | None:
    """None for a tileset."""
    match document := opened(content):
        case Element(tag="tileset") | {"type": "tileset"} | {"tilecount": _}:
            return None
        case Element(tag="map") if "hexOrientation" in document.attrib:
            return partial(worldographer.read, document)
        case Element(tag="map") if "orientation" in document.attrib:
            return partial(tiled.read, document, tileset)
        case {"orientation": _, "layers": _} if isinstance(document, dict):
            return partial(tiled.read, document, tileset)
        case dict() if azgaar.is_export(document):
            return partial(azgaar.read, document)
        case str() if azgaar.is_save(document):
            raise Refusal(say("That is Azgaar's own save file. {how}", how=azgaar.HOW_TO_EXPORT))
        case str() if table.is_table(document):
            return partial(table.read, document)
        case str() if textmapper.has_hexes(document):
            return partial(textmapper.read, document)
    raise Refusal(
        say(
            "That is no map that Fiefdom can read. Give it Text Mapper's text, Azgaar's Full JSON "
            "export, a Worldographer .wxx file, a hexagonal Tiled map, or a CSV file with the "
            "columns Province and Neighbours."
        )
    )
