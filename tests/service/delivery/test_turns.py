"""One campaign's webhooks do not hold up another's."""

from collections import Counter

from service.delivery import dispatcher, turns
from service.delivery.turns import ALL_PLACES, SHARED_PLACES, Due, next_turns
from tests.support import eventually
from tests.support.receiver import Receiver, all_sent


def hooks_of(campaign, count):
    return [Due(f"{campaign} {number}", campaign) for number in range(count)]


def test_places_are_dealt_round_the_campaigns():
    due = hooks_of("a", 20) + hooks_of("b", 20) + hooks_of("c", 2)

    assert Counter(each.campaign_id for each in next_turns(due, {})) == {"a": 15, "b": 15, "c": 2}


def test_a_free_place_goes_to_the_campaign_with_the_fewest_under_way():
    under_way = dict(hooks_of("a", 19) + hooks_of("b", SHARED_PLACES - 20))

    assert list(next_turns([Due("old", "a"), Due("new", "b")], under_way)) == [Due("new", "b")]


def test_campaigns_with_none_under_way_start_one_each_up_to_a_bound():
    under_way = dict(hooks_of("a", SHARED_PLACES))
    due = [each for campaign in range(ALL_PLACES) for each in hooks_of(campaign, 2)]

    assert list(next_turns(due, under_way)) == due[::2][: ALL_PLACES - SHARED_PLACES]


def test_forty_webhooks_that_get_no_answer_do_not_hold_up_a_third_campaigns(
    sending_server, receiver
):
    *busy, third = (sending_server.owner.found() for _ in range(3))
    third.post("webhooks", url=receiver.url)
    with Receiver() as slow:
        slow.awake.clear()
        for gm in busy:
            for _ in range(20):
                gm.post("webhooks", url=slow.url)
            gm.post("npcs", name="Rat", count=15)
        eventually(lambda: len(slow.requests) >= SHARED_PLACES)

        third.post("notes", text="Hello?")
        all_sent(third)

        assert len(receiver.requests) == 1
        assert {(hook["sent_seq"], hook["failures"]) for hook in busy[0].items("webhooks")} == {
            (busy[0].head - 15, 0)
        }


def test_a_webhook_with_a_backlog_gives_way_and_keeps_its_order(sending_gm, receiver, monkeypatch):
    monkeypatch.setattr(dispatcher, "TURN_SECONDS", 0)
    for path in ("/a", "/b"):
        sending_gm.post("webhooks", url=receiver.url + path)
    monkeypatch.setattr(turns, "SHARED_PLACES", 1)

    seqs = [event["seq"] for event in sending_gm.post("npcs", name="Rat", count=3)["events"]]
    all_sent(sending_gm)

    sent = [(each.path, each.json["data"]["seq"]) for each in receiver.requests]
    assert [seq for _, seq in sent] == sorted(seqs * 2)
    assert len(set(sent)) == 6
