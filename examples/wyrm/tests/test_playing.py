"""The installed game, played through the command line and through a browser."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright


def test_a_year_by_post_under_house_rules(fiefdom, tmp_path):
    (tmp_path / "house.toml").write_text("knight_price = 2")
    fiefdom("new vale --rules wyrm --seats 2 --house house.toml")
    receipt = fiefdom("orders vale ashdale - --json", "To arms!\nHire four knights")
    assert receipt["orders"] == ["hire 4 knights"]
    fiefdom("orders vale birkdale -", "pay 2")
    (question,) = fiefdom("resolve vale --dice 6 --json")["questions"]
    assert (question["seat"], question["options"]) == ("ashdale", ["hide", "fight"])
    fiefdom("answer vale wyrm fight --dice 3,4")
    told = fiefdom("report vale birkdale --format bbcode")
    assert f"Ashdale slays the wyrm and takes {10 + 2} gold!" in told


def test_four_knights_need_a_seven(fiefdom):
    assert fiefdom("calc wyrm fight knights=4 --json")["win"] == "7/12"  # 21 throws in 36


def test_the_demo_tells_a_story(fiefdom, tmp_path):
    fiefdom("demo wyrm --out demo")
    assert "Year 8: what happened" in (tmp_path / "demo/wyrm/chronicle.txt").read_text("utf-8")


def test_a_simulation_scores_by_gold(fiefdom):
    results = fiefdom("simulate wyrm --games 4 --turns 3 --seats 2 --jobs 2 --json")["results"]
    everybody = results["house"]["groups"][0]
    assert (results["failures"], everybody["seats"]) == ([], 4 * 2)
    assert everybody["scores"][0]["mean"] == 8
    assert everybody["wins"]["mean"] == 1 / 2


@pytest.fixture
def page(fiefdom):
    """A browser, signed in to a new host as its referee."""
    serve = [sys.executable, "-m", "fiefdom", "serve", "--port=0", "--workers=1"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as host:
        try:
            enrolment = next(line for line in host.stdout if "/join/" in line).strip()
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()
                page.goto(enrolment)
                page.get_by_role("textbox").first.fill("referee")
                for password in page.get_by_label(re.compile("password", re.IGNORECASE)).all():
                    password.fill("eleven scaly sheep")
                page.get_by_role("button", name="Make the account").click()
                yield page
        finally:
            host.terminate()


def test_a_year_on_the_web(page):
    page.get_by_role("link", name="New campaign").click()
    page.get_by_label("Name").fill("Vale")
    page.get_by_label("Rule set").select_option("wyrm")
    page.get_by_role("button", name="Make the campaign").click()
    page.get_by_role("link", name="Players", exact=True).click()
    page.get_by_role("button", name="Invite Ashdale").click()

    player = page.context.browser.new_page()
    player.goto(page.get_by_label("Ashdale", exact=True).input_value())
    player.get_by_role("button", name="Take your seat").click()
    player.get_by_role("link", name="Orders", exact=True).click()
    player.get_by_role("link", name=re.compile("^Bait")).click()
    player.get_by_label("Dale").select_option(label="Ashdale")
    player.get_by_label("Gold").fill("3")
    player.get_by_role("button", name="Save this order").click()
    expect(player.get_by_text("Saved: bait Ashdale with 3 gold")).to_be_visible()

    # Nobody has offered anything, so the wyrm wakes whatever the die shows, and smells the bait.
    page.get_by_role("link", name="Desk", exact=True).click()
    page.get_by_role("button", name="Run the step").click()
    expect(page.get_by_text("The wyrm is upon you").first).to_be_visible()
    player.get_by_role("link", name="Today").click()
    player.get_by_role("button", name="hide").click()
    player.get_by_role("link", name="Reports").click()
    expect(player.get_by_text("The wyrm eats 2 of the flocks of Ashdale.")).to_be_visible()
