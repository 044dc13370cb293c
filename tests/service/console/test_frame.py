"""Signing in and out, and what every dialog, menu and notice does."""

import pytest
from playwright.sync_api import expect

from tests.support.programs import found, needs

pytestmark = [needs("chromium"), pytest.mark.slow]

PLAINLY = """async (sentences) => {
  const { plainly } = await import("/console/ui/notices.js");
  return sentences.map((each) => plainly(each));
}"""


def test_a_pasted_link_signs_in_and_every_tab_follows_signing_out_and_in(server, gm, seat):
    pat = gm.invite("player", "Pat")
    seat.page.goto(server.url)
    seat.page.get_by_label("Token").fill(f" <{server.url}/#token={pat.token}&campaign={gm.id}> ")
    seat.press("Sign in")
    expect(seat.page.get_by_text("Blorbs · Player")).to_be_visible()
    second = seat.context.new_page()
    second.goto(f"{seat.page.url}&view=table")
    second.get_by_role("button", name="Account: Pat").click()
    second.get_by_role("menuitem", name="Change my name").click()

    seat.choose("Account: Pat", "Sign out")
    seat.submit("Sign out")

    expect(second.get_by_role("heading", name="Take your seat")).to_be_visible()
    expect(second.get_by_role("dialog")).to_have_count(0)
    code = gm.post("invites", role="viewer")["code"]
    seat.page.get_by_label("Token").fill(f"{server.url}/#invite={code}")
    seat.press("Sign in")
    seat.page.get_by_label("Your name").fill("Vic")
    # The first answer is lost, though it took the invite's one use.
    seat.page.route("**/invites/accept", lambda route: (route.fetch(), route.abort()), times=1)
    seat.press("Join")
    expect(second.get_by_text("Blorbs · Viewer")).to_be_visible()


def test_a_page_follows_its_members_characters_role_and_removal(gm, pip, seat):
    pat = gm.invite("player", "Pat")
    member = f"members/{pat.user_id}"
    gm.post("npcs", name="The hidden pike", visibility="gm")
    seat.open(pat)
    move = seat.sheet("Pip").get_by_role("button", name="Make a move")
    expect(move).to_have_count(0)

    gm.patch(member, characters=[pip.id])
    expect(move).to_be_visible()
    gm.patch(member, role="gm")
    seat.visit("Timeline")
    expect(seat.page.get_by_role("main")).to_contain_text("The hidden pike")
    gm.patch(member, role="player")
    expect(seat.page.get_by_role("link", name="Audit")).to_have_count(0)
    expect(seat.page.get_by_role("main")).not_to_contain_text("The hidden pike")
    gm.delete(member)
    expect(seat.page.get_by_role("alert")).to_contain_text("You are not in this campaign")


def test_a_slow_roll_cannot_be_dismissed_and_its_outcome_is_shown(gm, pip, seat):
    held = []
    seat.page.route("**/moves/take-cover", lambda route: held.append(route))
    seat.open(gm).pick_move("Pip", "Take Cover")
    seat.fill({"Table dice": "1 2"})
    with seat.page.expect_request("**/moves/take-cover"):
        seat.press("Roll")

    seat.dialog.get_by_role("button", name="Cancel").click(force=True)
    for _ in range(3):
        seat.page.keyboard.press("Escape")
    expect(seat.dialog).to_have_accessible_name("Pip: Take Cover")
    held[0].continue_()

    expect(seat.dialog).to_contain_text("Pip marked 1 XP")


def test_a_dialog_follows_others_and_keeps_its_buttons_under_the_pointer(gm, pip, seat):
    pat = gm.invite("player", "Pat")
    seat.open(gm).visit("Table")
    seat.choose("More about Pat", "Role and characters")
    seat.dialog.get_by_text("Bots").click()
    seat.fill({"Chat id, by which a bot knows them": "two words"})
    save = seat.dialog.get_by_role("button", name="Save")
    cancel = seat.dialog.get_by_role("button", name="Cancel")
    places = save.bounding_box(), cancel.bounding_box()

    save.click()
    expect(seat.dialog.get_by_role("alert")).to_contain_text("Chat id, by which a bot knows them:")
    expect(seat.dialog.locator("[aria-invalid]")).to_have_value("two words")
    pat.create("Mo")
    expect(seat.dialog.get_by_label("Mo", exact=True)).to_be_checked()
    for control, place in zip((save, cancel), places, strict=True):
        assert control.bounding_box() == pytest.approx(place, abs=1)

    pat.delete(f"members/{pat.user_id}")
    expect(seat.dialog).to_contain_text("Pat is no longer in this campaign.")
    expect(save).to_be_hidden()


def test_menus_work_by_keyboard_and_a_double_click_is_one_click(gm, seat):
    keyboard = seat.open(gm).page.keyboard
    opener = seat.page.get_by_role("button", name="Account: Owner")
    menu = seat.page.get_by_role("menu")

    opener.dblclick()
    keyboard.press("ArrowUp")
    expect(menu.get_by_role("menuitem", name="Sign out")).to_be_focused()
    keyboard.press("Escape")
    expect(opener).to_be_focused()
    keyboard.press("Enter")
    expect(menu).to_be_visible()
    opener.click()
    expect(menu).to_have_count(0)


def test_on_a_phone_the_tabs_stay_in_reach_and_a_long_menu_is_whole(gm, pip, new_seat):
    gm.create("Mo"), gm.create("Wren")
    seat = new_seat(viewport={"width": 360, "height": 740}).open(gm)

    seat.press("More for Wren")

    expect(seat.page.get_by_role("heading", level=1)).not_to_be_in_viewport()
    expect(seat.page.get_by_role("link", name="Table")).to_be_in_viewport(ratio=0.9)
    expect(seat.page.get_by_role("menu")).to_be_in_viewport(ratio=1)


def test_warnings_are_shown_and_the_apis_sentences_are_put_in_a_players_words(gm, pip, seat):
    seat.open(gm).press("New character")
    seat.submit("Create", {"Name": "Pip"}, {"Class": "Tamer"}, ["Pack Mentality"])
    expect(seat.page.locator("#toast .warning")).to_contain_text("Pip")

    reworded = {
        "Pick 2 of: objective, little-harm.": "Pick 2 of: Objective, Little harm.",
        "It would fall short. Send `accept` to take what there is.": "It would fall short.",
        "No such play. Check the id.": "No such play. It may have been removed, or taken back.",
        "Bribe needs `inputs.barter_spent`.": "Bribe needs “Barter spent”.",
        "/steps/2: Pip is dead.": "Pip is dead.",
        "Mo would lose the move big-hug; Mo would lose the stat wit; Al would lose the item axe.": (
            "Mo would lose the move Big hug, the stat Wit; Al would lose the item Axe."
        ),
        "Pip has 2 of the 3 well-made arrows.": "Pip has 2 of the 3 well-made arrows.",
    }
    assert seat.page.evaluate(PLAINLY, list(reworded)) == list(reworded.values())


def test_a_link_is_copied_on_an_origin_that_is_not_secure(server, gm, browser, new_seat):
    flags = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
    home_network = browser.browser_type.launch(executable_path=found("chromium"), args=flags)
    seat = new_seat(home_network)
    seat.url = server.url.replace("127.0.0.1", "table.test")
    seat.open(gm).choose("Account: Owner", "Show my sign-in link")
    assert seat.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]

    seat.press("Copy link")
    expect(seat.dialog.get_by_role("status")).to_have_text("Copied.")

    seat.submit("Close")
    seat.choose("Account: Owner", "Change my name")
    seat.fill({"Name": ""})
    seat.page.keyboard.press("Control+V")
    expect(seat.dialog.get_by_label("Name")).to_have_value(f"{seat.url}/#token={gm.token}")
