"""Every view of both samples, from a server on PostgreSQL, and a short evening in Firefox."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import expect_accessible
from tests.support.api import Table
from tests.support.npm import installed_packages
from tests.support.programs import found, needs
from tests.support.servers import Process

pytestmark = [needs("chromium", "npm"), pytest.mark.slow]

TABS = ["Party", "Story", "Timeline", "Recaps", "Pictures", "Audit", "Table"]
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def server(new_store, postgres_url):
    with new_store("postgres", postgres_url) as settings, Process(settings, "--demo") as server:
        yield server


def expect_fit_to_use(page):
    expect(page.get_by_text("Reading the log…")).to_be_hidden()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    expect_accessible(page)


@pytest.mark.parametrize(
    ("ruleset", "viewport", "colours"),
    [("blorbs", DESK, "light"), ("dungeon-world", PHONE, "dark")],
)
def test_every_view_is_accessible_and_fits_the_window(server, new_seat, ruleset, viewport, colours):
    sample = next(c for c in server.owner.items("/v1/campaigns") if c["ruleset"] == ruleset)
    gm = Table(server.http, server.owner.token, sample["id"])
    seat = new_seat(viewport=viewport, color_scheme=colours)
    page = seat.page

    page.goto(f"{server.url}/#invite={gm.post('invites', role='player')['code']}")
    expect(page.get_by_label("Your name")).to_be_visible()
    expect_fit_to_use(page)
    page.goto("about:blank")
    page.goto(server.url)
    page.get_by_label("Token").fill(gm.token)
    expect_fit_to_use(page)
    seat.press("Sign in")
    expect(page.get_by_role("link", name=sample["name"])).to_be_visible()
    expect_fit_to_use(page)

    tabs = seat.open(gm).page.get_by_role("navigation", name="Views")
    expect(tabs.get_by_role("link")).to_have_text(TABS)
    for tab in TABS:
        seat.visit(tab)
        expect(tabs.locator("[aria-current]")).to_have_text(tab)
        expect_fit_to_use(page)

    npc = gm.post("npcs", name="The toll keeper")["result"]
    page.goto(f"{server.url}/#campaign={gm.id}&view=story&about={npc['id']}")
    expect(page.get_by_role("heading", name="The toll keeper")).to_be_visible()
    expect_fit_to_use(page)


def test_a_roll_and_its_undoing_reach_the_other_end_of_the_table(server, new_seat):
    gm = server.owner.found()
    pat = gm.invite()
    pat.create("Pip")
    watching, rolling = new_seat().open(gm), new_seat().open(pat)

    rolling.pick_move("Pip", "Take Cover")
    rolling.submit("Roll", {"Table dice": "1 1"})
    expect(watching.figure("Pip", "XP")).to_have_text("1")
    gm.undo(gm.items("commands")[-1])
    expect(rolling.figure("Pip", "XP")).to_have_text("0")


@needs("firefox-esr", "node")
def test_a_short_evening_is_played_in_firefox(server):
    gm = server.owner.found()
    pip = gm.create("Pip")
    tour = installed_packages().parent / "firefox_tour.mjs"
    link = f"{server.url}/#token={gm.token}&campaign={gm.id}"

    ran = subprocess.run(
        ["node", tour, found("firefox-esr"), link], capture_output=True, text=True, timeout=180
    )

    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.split() == TABS
    assert pip.sheet["xp"] == 1
    assert [note["text"] for note in gm.items("notes")] == ["The <b>pike</b> is back."]
