from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from service.clock import system_clock
from tests.support.api import Client, Table, refused
from tests.support.servers import Threaded


def accept(gm, code, token=None, **body):
    return Client(gm.http, token).post("/v1/invites/accept", code=code, **body)


def test_an_invite_makes_a_user_once(gm):
    code = gm.post("invites", role="player")["code"]

    accepted = accept(gm, code, name="Newcomer")

    assert (accepted["campaign_id"], accepted["user"]["name"]) == (gm.id, "Newcomer")
    assert gm.items("members")[-1] == {
        "user": accepted["user"],
        "role": "player",
        "characters": [],
        "external_id": None,
        "delegate": False,
        "tokenless": False,
    }
    with refused("not-found"):
        accept(gm, code)


def test_of_those_who_race_for_one_invite_one_gets_in(gm):
    body = {"code": gm.post("invites", role="player")["code"]}

    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: gm.http.post("/v1/invites/accept", json=body), range(6))

    assert sorted(answer.status_code for answer in answers) == [200, 404, 404, 404, 404, 404]


def test_a_user_with_a_token_joins_as_themselves_and_a_member_wastes_no_invite(server, gm):
    host, code = server.owner.host(), gm.post("invites", role="viewer")["code"]

    with refused("already-a-member"):
        accept(gm, code, gm.token)

    assert accept(gm, code, host.token)["token"] is None
    assert [campaign["id"] for campaign in host.items("/v1/campaigns")] == [gm.id]


def test_an_invite_lasts_seven_days(store):
    later = [timedelta()]
    with Threaded(store, clock=lambda: system_clock() + later[0]) as server:
        gm = server.owner.found()
        codes = [gm.post("invites", role="player")["code"] for _ in range(2)]

        later[0] = timedelta(days=6, hours=23)
        assert accept(gm, codes[0])["campaign_id"] == gm.id
        later[0] = timedelta(days=7, minutes=1)
        assert gm.items("invites") == []
        with refused("not-found"):
            accept(gm, codes[1])


def test_an_invite_ends_when_it_is_revoked_or_its_author_is_no_longer_a_gm(gm):
    second = gm.invite("gm")
    revoked, orphaned = gm.post("invites", role="gm"), second.post("invites", role="gm")

    gm.delete(f"invites/{revoked['id']}")
    gm.patch(f"members/{second.user_id}", role="player")

    for invite in (revoked, orphaned):
        with refused("not-found"):
            accept(gm, invite["code"])


def test_a_seat_is_handed_over_for_a_lost_token(gm):
    lost = gm.invite(name="Pip's player")
    pip = lost.create()

    accepted = accept(gm, gm.post("invites", role="player", replaces=lost.user_id)["code"])

    found = Table(gm.http, accepted["token"], gm.id)
    assert (
        found.acting_for(pip).post("xp", amount=1)["events"][0]["actor"]["name"] == "Pip's player"
    )
    with refused("not-found"):
        lost.get()


def test_a_character_has_one_player(gm):
    first, second = gm.invite(), gm.invite()
    pip = first.create()

    gm.patch(f"members/{second.user_id}", characters=[pip.id])

    assert [member["characters"] for member in gm.items("members")] == [[], [], [pip.id]]
    assert second.acting_for(pip).post("xp", amount=1)["result"]["xp"] == 1
    with refused("forbidden"):
        pip.post("xp", amount=1)


def test_a_leavers_characters_stay_unplayed(gm):
    player = gm.invite()
    pip = player.create()

    player.delete(f"members/{player.user_id}")

    assert gm.acting_for(pip).sheet["name"] == "Pip"
    assert [member["characters"] for member in gm.items("members")] == [[]]
    with refused("not-found"):
        pip.get()


def test_the_last_gm_cannot_leave_or_be_demoted(gm):
    with refused("last-gm"):
        gm.delete(f"members/{gm.user_id}")
    with refused("last-gm"):
        gm.patch(f"members/{gm.user_id}", role="player")


def test_two_gms_who_demote_each_other_leave_one(gm):
    other = gm.invite("gm")
    orders = [(gm, other.user_id), (other, gm.user_id)]

    with ThreadPoolExecutor(2) as pool:
        list(
            pool.map(
                lambda o: o[0].request("PATCH", f"members/{o[1]}", json={"role": "player"}), orders
            )
        )

    assert sorted(member["role"] for member in gm.items("members")) == ["gm", "player"]


def test_membership_is_never_rewound(gm):
    player = gm.invite()
    pip = player.create()
    created = gm.head

    gm.post("rewinds", to=2)
    assert gm.items("members")[1]["characters"] == []
    gm.post("rewinds", to=created)

    assert pip.post("xp", amount=1)["result"]["xp"] == 1


def test_a_revoked_token_fails_and_its_siblings_work(server):
    host = server.owner.host()
    made = host.post("/v1/me/tokens", label="phone")
    phone = Client(server.http, made["token"])
    user = phone.get("/v1/me")
    assert [token["current"] for token in phone.items("/v1/me/tokens")] == [False, True]

    host.delete(f"/v1/me/tokens/{made['id']}")

    with refused("unauthorized", 401):
        phone.get("/v1/me")
    assert host.patch("/v1/me", name="Renamed") == user | {"name": "Renamed"}
    server.owner.delete(f"/v1/users/{user['id']}/tokens")
    with refused("unauthorized", 401):
        host.get("/v1/me")


def test_nobody_revokes_anothers_token_and_the_owner_cannot_lock_themselves_out(server, gm):
    with refused("not-found"):
        server.owner.host().delete(f"/v1/me/tokens/{gm.items('/v1/me/tokens')[0]['id']}")
    with refused("owner-lockout"):
        gm.delete(f"/v1/users/{gm.user_id}/tokens")
