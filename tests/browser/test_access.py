"""The pages for those with a small screen, a screen reader or no pointer."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.worlds import EMPTY_WEST

TABLE = "Today", "Orders", "Realm", "Map", "Reports", "News"
DESK = "Desk", "Players", "Clock", "Edit", "Posts", "Table mode", "Log"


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
