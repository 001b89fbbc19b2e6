"""What `fiefdom --help` lists, by the job in hand."""

from typing import Any

from typer.core import TyperGroup

SECTIONS = {
    "Starting": "demo new games",
    "Playing a turn": "status orders resolve answer report map",
    "Looking ahead": "rules calc forecast suggest play simulate",
    "Putting things right": "show edit house undo log verify reveal",
    "Files in and out": "export import backup restore sheets inspect-map",
    "On the web": "serve tick account",
}


class Menu(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(widest), self.commands[name].get_short_help_str(limit=200))
                        for name in names.split()
                    ]
                )
