"""Requests as bytes, since Django's test client will not send all that a program can."""

from urllib.parse import quote, urlencode

from trials.fuzz import spoiling


def raw(value):
    return value if isinstance(value, bytes) else str(value).encode("utf-8", "surrogatepass")


def encoded(pairs):
    return urlencode([(raw(name), raw(value)) for name, value in pairs])


def in_address(value):
    return quote(raw(value), safe="")


def multipart(pairs):
    """A value that is bytes is a file, and a pair is a file with its name."""
    body = b""
    for name, value in pairs:
        file, content = value if isinstance(value, tuple) else (None, value)
        head = f'Content-Disposition: form-data; name="{name}"'
        head += "" if file is None else f'; filename="{file}"'
        body += b"--Part\r\n" + raw(head) + b"\r\n\r\n" + raw(content) + b"\r\n"
    return body + b"--Part--\r\n", "multipart/form-data; boundary=Part"


def send(client, case, method, address, body=b"", media="application/json", **headers):
    chance = case.chance
    if chance.random() < 0.04:
        body = spoiling.in_bytes(body, chance)
    if chance.random() < 0.3:
        headers["accept-language"] = "nb"
    if chance.random() < 0.04:
        name = chance.choice(["accept-language", "authorization", "hx-current-url", "referer"])
        headers[name] = raw(spoiling.in_words(headers.get(name, ""), chance)).decode("latin-1")
    case.given(f"{method} {address}")
    case.given(body)
    response = client.generic(method, address, body, media, headers=headers)
    assert response.status_code < 500, response.status_code
    return response
