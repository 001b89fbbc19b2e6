"""A program that holds a token, and knows nothing but the API."""

from django.contrib.auth.models import User

from fiefdom.web.models import Key
from tests.web.host import stranger


class Bot:
    def __init__(self, token, root="/api/"):
        self.token, self.root = token, root

    @classmethod
    def of_referee(cls, name="ref"):
        return cls(Key.cut("api", user=User.objects.get_or_create(username=name)[0]))

    @classmethod
    def of_seat(cls, hall, seat):
        return cls(Key.cut("api", hall, seat), f"/api/games/{hall.pk}/as/{seat}/")

    def at(self, address):
        return Bot(self.token, f"{self.root}{address}/")

    def send(self, method, address="", data=None, headers=None, **how):
        headers = {"authorization": f"Bearer {self.token}", **(headers or {})}
        send = getattr(stranger(enforce_csrf_checks=True), method)
        how = how if method == "get" else {"content_type": "application/json"} | how
        return send((self.root + address).rstrip("/"), data, headers=headers, **how)

    def call(self, method, address="", **data):
        response = self.send(method, address, data)
        assert response.status_code < 300, response.text
        return response.json() if response.content else None

    def get(self, address="", **query):
        return self.call("get", address, **query)

    def post(self, address, **body):
        return self.call("post", address, **body)

    def refused(self, method, address="", **data):
        response = self.send(method, address, data)
        return response.status_code, response.json()["error"]
