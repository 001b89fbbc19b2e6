"""Coming in: the list of one's games, invitation links, accounts and the choice of language."""

from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import get_language
from django.views.i18n import set_language

from fiefdom.campaigns.store import Store
from fiefdom.core.audience import REFEREE
from fiefdom.core.text import say
from fiefdom.web import throttle
from fiefdom.web.access import accept, account_of, invitations, open_to
from fiefdom.web.language import page_wording
from fiefdom.web.models import Chair, Hall, Key
from fiefdom.web.pages.errors import trouble
from fiefdom.web.visit import Visit

_FORM = ("GET", "POST")


class _Entry(NamedTuple):
    visit: Visit
    address: str


@open_to("anyone")
def home(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    refereed = [Visit(request, h, REFEREE, True) for h in (Hall.refereed_by(user) if user else ())]
    seats = [Visit(request, k.hall, k.seat, False) for k in invitations(request) if k.hall]
    public = Hall.objects.filter(is_public=True).select_related("campaign").order_by("pk")
    games = {
        "refereed": [_Entry(visit, visit.url("desk")) for visit in refereed],
        "played": [_Entry(v, v.url("table")) for v in seats if v.seat in v.game.seats],
        "public": [_Entry(v := Visit(request, h, None, False), v.url("table")) for h in public],
    }
    return render(request, "accounts/home.html", games)


@open_to("anyone", _FORM)
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST does anything, so a chat program's preview of the link uses nothing up."""
    key = Key.fitting(token, "invitation", "enrolment", "sign_in")
    if key is None:
        return _spent(request)
    if key.kind == "enrolment":
        return _enrol(request, key)
    name = key.hall and Store().load(key.hall.name).seats.get(key.seat)
    if request.method != "POST":
        return render(request, "accounts/join.html", {"key": key, "seat_name": name})
    if key.user:
        if not key.delete()[0]:
            return _spent(request)
        login(request, key.user)
        return redirect("home")
    assert key.hall
    accept(request, key)
    Key.objects.filter(pk=key.pk).update(used=timezone.now())
    speaks = {"language": get_language()}
    Chair.objects.update_or_create(hall=key.hall, seat=key.seat, defaults=speaks)
    return Visit(request, key.hall, key.seat, False).go("table")


def _spent(request: HttpRequest) -> HttpResponse:
    return trouble(request, say("This link no longer works. Ask the referee for a new one."), 404)


def _enrol(request: HttpRequest, key: Key) -> HttpResponse:
    user = account_of(request)
    form: UserCreationForm[User] | None = None if user else UserCreationForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "accounts/enrol.html", {"key": key, "form": form})
    with transaction.atomic():
        if not key.delete()[0]:
            return _spent(request)
        user = form.save() if form else user
        assert user
        if key.hall:
            key.hall.referees.add(user)
        else:
            User.objects.filter(pk=user.pk).update(is_superuser=True)
    login(request, user)
    return redirect("home")


@open_to("anyone", _FORM)
def sign_in(request: HttpRequest) -> HttpResponse:
    form = AuthenticationForm(request, request.POST or None)
    if request.method == "POST":
        throttle.SIGNING_IN.spend(throttle.address_of(request))
        throttle.GUESSING.spend(request.POST.get("username", "").strip().casefold())
        if form.is_valid():
            login(request, form.get_user())
            return redirect("home")
    return render(request, "accounts/sign_in.html", {"form": form})


@open_to("anyone", ["POST"])
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("home")


@open_to("account", _FORM)
def account(request: HttpRequest) -> HttpResponse:
    """The old password is not asked for: whoever came in by a sign-in link has forgotten it."""
    user = account_of(request)
    assert user
    form = SetPasswordForm(user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/account.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, page_wording()(say("Your password is changed.")))
    return redirect("home")


@open_to("anyone", ["POST"])
def language(request: HttpRequest) -> Any:
    """Notices follow it too."""
    if (chosen := request.POST.get("language")) in dict(settings.LANGUAGES):
        for key in invitations(request):
            Chair.objects.filter(hall=key.hall, seat=key.seat).update(language=chosen)
    return set_language(request)


ROUTES = [
    path("", home, name="home"),
    path("join/<str:token>", join, name="join"),
    path("sign-in", sign_in, name="sign_in"),
    path("sign-out", sign_out, name="sign_out"),
    path("account", account, name="account"),
    path("language", language, name="language"),
]
