"""What is kept between commands is never from a dry run or from the past."""


def test_a_roll_that_changes_nothing_answers_with_the_present_sheet(gm, pip):
    created = gm.head
    pip.post("xp", amount=2)
    pip.request("POST", "xp", params={"dry_run": True}, json={"amount": 3}).raise_for_status()
    after_a_dry_run = pip.post("moves/take-cover", dice=[6, 6])["sheets"]
    assert pip.get(at=created)["xp"] == 0
    after_a_past_read = pip.post("moves/take-cover", dice=[6, 6])["sheets"]

    assert [each["xp"] for each in after_a_past_read] == [2]
    assert after_a_dry_run[0]["xp"] == 2
    assert after_a_past_read == [pip.sheet]


def test_an_npc_that_is_kept_between_commands_is_never_stale(gm):
    def health(**point):
        return gm.get(f"npcs/{rat}", **point)["health"]

    rat = gm.post("npcs", name="Rat", health=9)["result"]["id"]
    unhurt = gm.head
    gm.request("POST", f"npcs/{rat}/harm", params={"dry_run": True}, json={"amount": 5})
    assert gm.post(f"npcs/{rat}/harm", amount=1)["result"]["health"] == 8
    assert (health(at=unhurt), health()) == (9, 8)
    gm.post("rewinds", to=unhurt)
    assert gm.post(f"npcs/{rat}/harm", amount=2)["result"]["health"] == 7
    for number in range(10):
        gm.post("npcs", name=f"Bat {number}")
    assert gm.post(f"npcs/{rat}/harm", amount=3)["result"]["health"] == 4
