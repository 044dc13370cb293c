"""A sheet that is kept between commands is never one from a dry run or from the past."""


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
