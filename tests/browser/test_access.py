"""The pages for those with a small screen, a screen reader or no pointer."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.worlds import BORDER_WAR, EMPTY_WEST, INVASION

TABLE = "Today", "Orders", "Realm", "Map", "Reports", "News"
DESK = "Desk", "Players", "Clock", "Edit", "House rules", "Posts", "Table mode", "Log"


def faults_of(page):
    """All that axe finds in light, what it finds of colours in dark, and any overflow."""
    page.emulate_media(color_scheme="light")
    found = Axe().run(page).response["violations"]
    page.emulate_media(color_scheme="dark")
    found += page.evaluate("axe.run({runOnly: 'color-contrast'}).then(run => run.violations)")
    faults = [
        f"{page.title()}: {each['id']} at {each['nodes'][0]['html']}"
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        faults.append(f"{page.title()} scrolls sideways")
    return faults


def tab_to(page, control):
    for _ in range(60):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {control}")


def enter(page, control):
    tab_to(page, control)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_the_pages_suit_a_keyboard_a_phone_and_a_screen_reader(company):
    referee = company.referee()
    player = company.player(referee.found("Eden", setup=EMPTY_WEST)["Avalon"])
    referee.page.set_viewport_size(PHONE)
    referee.go("Desk", "Run the step")

    page = player.page
    enter(page, player.control("Give orders"))
    enter(page, player.main.get_by_role("link", name="Muster").first)
    tab_to(page, player.field("Quote"))
    page.keyboard.type("To arms")
    player.sees('quote "To arms"')
    faults = faults_of(page)
    enter(page, player.control("Save this order"))
    player.sees("1 order saved")
    player.paste("move Infantry 1 to 0603")
    referee.go("Run the step")

    for person, tabs in (player, TABLE), (referee, DESK):
        for tab in tabs:
            person.go(tab)
            if tab == "Map":
                expect(person.control("Zoom in")).to_be_visible()
            faults += faults_of(person.page)
    assert faults == []


@pytest.mark.parametrize(
    ("rules", "setup", "seat", "post", "run"),
    [
        ("Crown", None, "Heath", 'attempt "Tame a griffin"\nrecrut 1 regiment', "Run the step"),
        ("Borgherre", BORDER_WAR, "Astrid", INVASION, "Run the rest of the turn"),
    ],
    ids=["crown", "borgherre"],
)
def test_so_do_those_of_the_other_rule_sets(company, rules, setup, seat, post, run):
    """Only the pages that a rule set fills, at the start and while a question waits."""
    referee = company.referee()
    player = company.player(referee.found(rules, setup=setup)[seat])
    referee.page.set_viewport_size(PHONE)
    faults = faults_of(player.page)
    player.paste(post)
    faults += faults_of(player.page)
    referee.go("Desk", run)
    if setup:  # on to the battlefield
        referee.go("carry on for month")
        referee.sees("before the battle")
    faults += faults_of(referee.page)

    for tab in ("Today", "Realm", *(["Map"] if setup else [])):
        player.go(tab)
        faults += faults_of(player.page)
    referee.go("House rules", "Options")
    assert faults + faults_of(referee.page) == []


def test_row_names_stay_in_sight_and_boxes_stay_level(company):
    referee = company.referee()
    player = company.player(referee.found("Crown", seats=2)["Ochita"])
    player.go("Realm")
    table = player.main.get_by_role("group", name="Table: Name, Standing")
    assert table.evaluate("table => (table.scrollLeft = 1000, table.scrollLeft)") > 0
    name = table.get_by_role("cell", name="Ochita", exact=True)
    assert name.bounding_box()["x"] == pytest.approx(table.bounding_box()["x"], abs=1)

    referee.go("House rules", "Battles")
    boxes = referee.field("Strength that the winner loses"), referee.field("Fortress price")
    assert len({box.bounding_box()["y"] for box in boxes}) == 1
