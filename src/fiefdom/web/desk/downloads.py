"""Files for the referee to save."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def file_name(name: str) -> str:
    """Letters, digits and hyphens, whatever a user called the thing."""
    return "-".join(re.findall(r"[^\W_]+", name)) or "fiefdom"


def download(content: bytes, name: str, suffix: str, media_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{file_name(name)}.{suffix}")
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})
