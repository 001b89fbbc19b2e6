"""The desk's addresses."""

from fiefdom.web.desk import (
    founding,
    keeping,
    log,
    own_map,
    players,
    posts,
    previews,
    tabletop,
    turn,
)
from fiefdom.web.desk.editor import pages as editor

ROUTES = [
    *turn.ROUTES,
    *previews.ROUTES,
    *editor.ROUTES,
    *players.ROUTES,
    *posts.ROUTES,
    *tabletop.ROUTES,
    *log.ROUTES,
    *keeping.ROUTES,
]
NEW_GAME_ROUTES = [*founding.ROUTES, *own_map.ROUTES]
