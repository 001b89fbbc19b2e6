"""Writing files so that a full disk or a crash never leaves half of one in place of a good one."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self


class WholeFiles:
    """Each file is drafted beside its place. They all go there when the block ends well."""

    def __init__(self) -> None:
        self._places: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            for draft, place in () if failure else self._places.items():
                with _blaming(place):
                    draft.replace(place)
        finally:
            for draft in self._places:
                draft.unlink(missing_ok=True)

    def write(self, file: Path, content: bytes, *, is_secret: bool = False) -> None:
        if file.exists() and not file.is_file():  # a pipe or a device must stay what it is
            with _blaming(file):
                file.write_bytes(content)
            return
        with self.drafting(file, is_secret=is_secret) as draft:
            draft.write_bytes(content)

    @contextmanager
    def drafting(self, file: Path, *, is_secret: bool = False) -> Iterator[Path]:
        """An empty file to fill in the stead of `file`."""
        with _blaming(file):
            place = file.resolve()
            draft = place.with_name(f".fiefdom-{secrets.token_hex(8)}.part")
            draft.touch(0o600 if is_secret else 0o666, exist_ok=False)
            self._places[draft] = place
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            if place.exists():
                shutil.copymode(place, draft)


def write_files(contents: Mapping[Path, bytes], *, are_secret: bool = False) -> None:
    with WholeFiles() as files:
        for file, content in contents.items():
            files.write(file, content, is_secret=are_secret)


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    """A failed write names no file, or else the draft."""
    try:
        yield
    except OSError as error:
        error.filename = str(file)
        raise
