"""The tokens in invitation links and API calls. Only their hashes are stored or logged."""

import hashlib
import re
import secrets
from logging import Formatter, LogRecord

_PREFIX = "fief-"


def new_token() -> str:
    """Letters and digits alone, which chat programs take for no markup."""
    return _PREFIX + secrets.token_hex(20)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Discreet(Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: LogRecord) -> str:
        return re.sub(rf"{_PREFIX}[0-9a-f]{{8,}}", f"{_PREFIX}…", super().format(record))
