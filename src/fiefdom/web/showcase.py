"""The campaigns of `serve --demo`: one of each rule set, already under way."""

from collections.abc import Iterator

from django.contrib.auth.models import User

from fiefdom.campaigns.models import Campaign
from fiefdom.campaigns.store import Store
from fiefdom.core.registry import find_rules, rule_sets
from fiefdom.core.wording import ENGLISH
from fiefdom.lab.demo import demo_game
from fiefdom.web import acts
from fiefdom.web.models import Hall, Key

# No form accepts a space in a name, so this account is never somebody else's.
_REFEREE = "Demo referee"


def open_demos() -> Iterator[str]:
    """Makes what is missing, and gives the lines to print. Earlier links still work."""
    referee, is_new = User.objects.get_or_create(username=_REFEREE)
    if is_new:
        referee.set_unusable_password()
        referee.save()
    for rules in map(find_rules, rule_sets()):
        name = f"{ENGLISH(rules.title)} demo"
        if not Campaign.objects.filter(key=name.casefold()).exists():
            Store().create(name, demo_game(rules))
            Hall.named(name).referees.add(referee)
        hall = Hall.named(name)
        if not hall.referees.contains(referee):
            continue  # somebody's own game, which only has the name
        yield f"{name} ({rules.name}), as a player:"
        seats = Store().load(name).seats
        for seat, shown in seats.items():
            link = acts.link_to(Key.cut("invitation", hall, seat))
            yield f"  {shown:{max(map(len, seats.values()))}}  {link}"
    yield f"As the referee of them all:\n  {acts.link_to(Key.cut('sign_in', user=referee))}"
