"""The commands of the web host."""

import gc
from typing import Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.cli.shell import AsJson, command, print_json
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import say
from fiefdom.web import configure


@command()
def serve(
    demo: Annotated[bool, typer.Option("--demo", help="With a campaign of each rule set.")] = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = 8000,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=64, help="Processes. Default: one a core, up to 4."),
    ] = None,
) -> None:
    """Run the web host."""
    from fiefdom.web import server

    gc.set_threshold(20_000)  # a host runs for weeks, and wants short pauses
    server.serve(host, port, workers, demo=demo)


@command()
def tick(as_json: AsJson = False) -> None:
    """Run due deadlines, and send notices. The web host does this by itself."""
    configure()
    open_store()
    from fiefdom.web.timekeeping import clock

    done = clock.tick()
    if as_json:
        print_json({"done": done})
    else:
        print("".join(f"{line}\n" for line in done), end="")


@command()
def account(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Leave it out for a new operator.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a link that signs a referee in once. It serves for a forgotten password."""
    configure()
    open_store()
    from django.contrib.auth.models import User

    from fiefdom.web import acts
    from fiefdom.web.models import Key

    user = User.objects.filter(username__iexact=name).first() if name else None
    if name and not user:
        known = User.objects.values_list("username", flat=True)
        raise Refusal(unknown(say("account"), name, known))
    link = acts.link_to(Key.cut("sign_in", user=user) if user else Key.cut("enrolment"))
    if as_json:
        print_json({"link": link})
    else:
        print(link)
