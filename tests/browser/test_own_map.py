from pathlib import Path

from playwright.sync_api import expect

VALE = Path(__file__).parents[2] / "examples" / "maps" / "vale.txt"


def test_from_uploading_a_map_to_inviting_a_player(company):
    referee = company.referee()
    referee.go("New campaign", "Begin on your own map")
    referee.field("Map files").set_input_files(VALE)
    referee.field("Name of the campaign").fill("The vale")
    referee.field("Rule set").select_option(label="Eden")
    referee.press("Read the map")
    referee.sees("Provinces: 25.")
    referee.sees("not understood: downs, cave.")

    referee.field("downs").select_option("hill")
    referee.press("Look again")
    referee.sees("not understood: cave.")
    expect(referee.main.get_by_role("img", name="The map as the game would begin")).to_be_visible()
    referee.go("Make the campaign")
    with referee.page.expect_navigation():
        referee.main.get_by_role("button", name="Invite all").click()
    listed = referee.field("All of them, for your own notes").input_value()
    links = dict(line.split(": ") for line in listed.splitlines())
    assert sorted(links) == ["Saltmarch", "Upper Vale"]

    player = company.player(links["Saltmarch"])
    player.go("Realm")
    player.sees("0404 Seagate")
