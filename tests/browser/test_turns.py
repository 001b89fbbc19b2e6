"""A full turn of each rule set, from the invitations to an undo."""

import re

from playwright.sync_api import expect

from tests.browser.worlds import BORDER_WAR, EMPTY_WEST, INVASION

TAKEN_BACK = "The referee took back step"


def test_a_year_of_crown(company):
    referee = company.referee()
    links = referee.found("Crown", seats=2)
    king, subject = company.player(links["Heath"]), company.player(links["Ochita"])

    king.paste("The king is in a giving mood.\ngrant 2 parcels in Heartland to Ochita")
    king.call_ready()
    subject.open_form("Attempt a venture")
    subject.field("Goal").fill("Tame a griffin")
    subject.save_form('attempt "Tame a griffin"')

    referee.go("Desk")
    referee.sees("Orders are in from 2 of 2. Ready: 1.")
    referee.go("Run the step and end the turn")
    referee.sees("What is your modifier")
    subject.go("Today")
    subject.sees("The turn has stopped for somebody else's answer.")
    referee.go("2", "Take all defaults")
    referee.is_in("Year 2")

    subject.go("Today")
    subject.sees("Heath grants 2 parcels in Heartland to Ochita.")
    subject.main.get_by_text("For Ochita it is a").click()
    subject.sees(re.compile(r"on d6.*\+2 "))
    subject.go("Realm")
    subject.main.get_by_text("How the treasury went from 0 to 2").click()
    subject.main.get_by_text("+2 ·").click()
    subject.sees("2 from 2 parcels")

    referee.undo()
    referee.is_in("Year 1")
    king.go("Today")
    king.sees(TAKEN_BACK)
    king.sees("grant 2 parcels in Heartland to Ochita")


def test_a_quarter_of_borgherre(company):
    referee = company.referee()
    links = referee.found("Borgherre", setup=BORDER_WAR)
    astrid, bjorn = company.player(links["Astrid"]), company.player(links["Bjørn"])

    astrid.paste(INVASION)
    bjorn.open_form("Set tax")
    bjorn.main.get_by_role("combobox", name="Province").select_option(label="Utvik (yours)")
    bjorn.main.get_by_role("combobox", name="Rate").select_option(label="Heavy")
    bjorn.save_form("tax Utvik heavy")

    referee.go("Desk", "Run the rest of the turn")
    bjorn.go("Today")
    bjorn.sees("Do you march, garrison, sally or assault?")
    bjorn.go("carry on for month")

    astrid.go("Today")
    for square in ("b1", "b2"):  # deployed, and then moved
        astrid.main.get_by_role("button", name=re.compile("^Knights 1")).click()
        astrid.press(f"To {square}")
        astrid.go("Send this answer")
        expect(astrid.main.get_by_role("group", name=square)).to_contain_text("Knights 1")

    referee.go("Desk")
    while referee.main.get_by_role("heading", name="Quarter 1").is_visible():
        is_waiting = referee.control("Take all defaults").is_visible()
        referee.go("Take all defaults" if is_waiting else "Run the rest of the turn")
    referee.is_in("Quarter 2")

    bjorn.go("Today")
    bjorn.sees("Bjørn: heavy tax in Utvik.")
    for rounds in bjorn.main.get_by_text("The earlier rounds").all():
        rounds.click()
    bjorn.sees("move to b2: ▲Knights 1.")

    referee.undo()
    astrid.go("Today")
    astrid.is_in("Quarter 1")
    astrid.sees(TAKEN_BACK)


def test_a_season_of_eden(company):
    referee = company.referee()
    links = referee.found("Eden", setup=EMPTY_WEST)
    avalon, newcomer = company.player(links["Avalon"]), company.player(links["Westmarch"])

    newcomer.go("Give orders", "Found your realm")
    newcomer.field("Civilisation").select_option(label="Cultured")
    newcomer.field("Race").select_option(label="Elf")
    newcomer.field("Capital").fill("Silverleaf")
    newcomer.save_form('found cultured elf realm capital "Silverleaf"')
    newcomer.paste("[b]Our first decree[/b]\nfortify 3 Infantry")
    newcomer.sees("2 orders saved")

    avalon.open_form("Design a unit")
    avalon.field("Name").fill("Wardens")
    avalon.field("Training").select_option(label="Regular")
    avalon.field("Polearms").check()
    avalon.sees("275 RP")  # 250 for Regulars and 25 for polearms
    avalon.save_form('design "Wardens" as regular with polearms')

    avalon.go("Map")
    _tap(avalon, "Solarus")
    avalon.main.get_by_role("link", name="Infantry 1").click()
    avalon.sees("Orders for it")
    avalon.go("Move troops", "Choose on the map: Hex (to …)")
    avalon.press("Show the whole map")
    _tap(avalon, "Blackgate")
    avalon.go("Use this place")
    avalon.save_form("move Infantry 1 to 0603")

    referee.go("Desk", "Run the step")
    referee.sees("1 question is with the players.")
    avalon.go("Today")
    avalon.sees("You stand before 0603 Blackgate")
    avalon.go("stay")
    avalon.is_in("Summer of year 1")
    avalon.sees("Avalon can now muster Wardens")
    newcomer.go("News")
    newcomer.sees("Silverleaf")
    newcomer.does_not_see("Wardens")

    referee.undo()
    newcomer.go("Today")
    newcomer.is_in("Spring of year 1")
    newcomer.sees(TAKEN_BACK)
    newcomer.sees("fortify 3 Infantry")


def _tap(player, town):
    """On its name, which lets the tap through to the hex below."""
    name = player.main.get_by_role("application", name="Map").get_by_text(town, exact=True)
    name.last.click(force=True)
    expect(player.main.get_by_role("heading", name=town)).to_be_visible()
