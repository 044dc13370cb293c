"""What holds on every view: safety, plain words, the keyboard and small screens."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from service.store.backup import back_up
from tests.support.api import Table
from tests.support.programs import needs
from tests.support.servers import ROOT, Threaded

pytestmark = [needs("chromium"), pytest.mark.slow]

OVERFLOWS = """() => [...document.querySelectorAll("html, .tabs, dialog, dialog .stack")]
  .some((each) => each.scrollWidth > each.clientWidth)"""
TABS = ["Party", "Story", "Timeline", "Recaps", "Pictures", "Audit", "Table"]


def furnish(server, text):
    """A campaign that has this text wherever people can write."""
    gm = server.owner.host(text).found(name=text)
    hero = gm.create(text)
    gm.post("sessions", title=text)
    gm.post("scenes", place=text)
    gm.post("npcs", name=text, health=3)
    gm.post("notes", text=text)
    hero.gain(name=text)
    hero.move("take-cover", 1, 2, note=text)
    hero.post("death", cause=text)
    return gm


def each_view(seat, text):
    """Stops at each tab and at a dialog, once it shows the text."""
    for tab in TABS:
        seat.visit(tab)
        expect(seat.page.locator(f"main > .{tab.lower()}")).to_contain_text(text)
        yield tab
    seat.visit("Party")
    seat.press("New scene")
    expect(seat.dialog).to_contain_text(text)
    yield "dialog"


def tab_to(seat, control):
    expect(control).to_be_visible()
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        seat.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {control}")


def test_users_text_stays_text_and_overflows_no_view_on_a_phone(server, new_seat):
    text = "<img src=x><b>bold</b>" + "Llanfairpwllgwyngyll" * 6
    seat = new_seat(viewport={"width": 360, "height": 740}, color_scheme="dark")
    seat.open(furnish(server, text))

    for view in each_view(seat, text):
        assert seat.page.locator("b, img[src=x]").count() == 0, view
        assert not seat.page.evaluate(OVERFLOWS), view


def test_a_refusal_is_shown_in_words_and_the_form_keeps_its_answers(gm, pip, seat):
    seat.open(gm).pick_move("Pip", "Take Cover")
    seat.fill({"Table dice": "7 1"})
    seat.press("Roll")

    refusal = pip.request("POST", "moves/take-cover", json={"dice": [7, 1]}).json()
    expect(seat.dialog.get_by_role("alert")).to_have_text(refusal["detail"].replace("`", ""))
    expect(seat.dialog.get_by_label("Table dice")).to_have_value("7 1")

    seat.submit("Cancel")
    seat.act("Pip", "Harm")
    seat.fill({"Harm": "-1"})
    seat.press("Take harm")
    expect(seat.dialog.get_by_role("alert")).to_contain_text("Write it as a number")
    seat.fill({"Harm": "2d"})
    seat.press("Take harm")
    expect(seat.dialog.get_by_role("alert")).to_contain_text("Roll: Write dice like 2d6+1")


def test_a_move_is_made_by_keyboard_alone(gm, pip, seat):
    keyboard = seat.open(gm).page.keyboard
    opener = seat.sheet("Pip").get_by_role("button", name="Make a move")

    tab_to(seat, opener)
    keyboard.press("Enter")
    tab_to(seat, seat.dialog.get_by_role("button", name="Take Cover"))
    keyboard.press("Space")
    tab_to(seat, seat.dialog.get_by_label("Table dice"))
    keyboard.type("1 2\n")
    expect(seat.dialog).to_contain_text("Pip marked 1 XP")
    keyboard.press("Escape")

    expect(opener).to_be_focused()
    pip.post("xp", amount=2)
    expect(seat.figure("Pip", "XP")).to_have_text("3")
    expect(opener).to_be_focused()


def test_secrets_leave_the_address_bar_and_are_never_in_a_request_url(server, gm, seat):
    code, requested = gm.post("invites", role="viewer")["code"], []
    seat.page.on("request", lambda request: requested.append(request.url))
    seat.page.goto(f"{server.url}/#invite={code}")
    expect(seat.page.get_by_label("Your name")).to_be_visible()
    seat.page.reload()
    seat.page.get_by_label("Your name").fill("Vic")
    assert seat.page.url == f"{server.url}/"
    seat.press("Join")
    expect(seat.page.get_by_text("Blorbs · Viewer")).to_be_visible()

    seat.page.goto(f"{server.url}/#token={gm.token}&campaign={gm.id}")
    seat.submit("Switch")

    expect(seat.page.get_by_text("Blorbs · GM")).to_be_visible()
    assert seat.page.url == f"{server.url}/#campaign={gm.id}"
    assert [url for url in requested if gm.token in url or code in url] == []
    assert {url.startswith(server.url) for url in requested} == {True}


def test_a_page_left_open_while_a_backup_is_restored_shows_the_restored_sheets(
    sqlite_store, seat, tmp_path
):
    with Threaded(sqlite_store) as server:
        gm, seat.url = server.owner.found(), server.url
        pip = gm.create("Pip")
        back_up(sqlite_store.data_dir / "scribe.sqlite3", tmp_path / "scribe.sqlite3")
        pip.post("harm", amount=4)
        expect(seat.open(gm).figure("Pip", "Health")).to_have_text("2")
    restored = replace(sqlite_store, data_dir=tmp_path)
    with Threaded(restored) as unseen:
        # The log is as long again as the page remembers it.
        Table(unseen.http, gm.token, gm.id).post(f"characters/{pip.id}/harm", amount=1)

    with Threaded(restored, port=server.http.base_url.port):
        expect(seat.figure("Pip", "Health")).to_have_text("5")


def test_every_file_is_served_under_a_strict_policy(server):
    folder = ROOT / "service/console"
    assets = [each for kind in ("js", "css", "svg") for each in folder.rglob(f"*.{kind}")]
    paths = ["/", *(f"/console/{each.relative_to(folder).as_posix()}" for each in assets)]

    answers = [server.http.get(path).raise_for_status() for path in paths]

    [policy] = {answer.headers["Content-Security-Policy"] for answer in answers}
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert (directives["default-src"], directives["frame-ancestors"]) == ("'none'", "'none'")
    assert set(directives.values()) == {"'none'", "'self'"}
    unchanged = {"If-None-Match": answers[0].headers["ETag"]}
    assert server.http.get("/", headers=unchanged).status_code == 304
    assert server.http.get("/console/tsconfig.json").status_code == 404
