from tests.support.api import refused


def test_a_fork_keeps_ids_and_hashes_and_appends_nothing(played, pip):
    played.invite()
    at = played.items("events", type="MarkedXP")[0]["seq"]

    receipt = played.post("forks", name="What if", at=at)

    fork = played.opening(receipt)
    assert (receipt["events"], receipt["seq"], receipt["result"]["name"]) == ([], at, "What if")
    assert fork.items("events") == played.items("events", at=at)
    assert fork.acting_for(pip).sheet == pip.get(at=at)
    assert [member["user"]["id"] for member in fork.items("members")] == [played.user_id]


def test_a_forks_name_stands_until_it_is_renamed_and_travels_with_its_export(played):
    fork = played.opening(played.post("forks", name="What if"))
    assert fork.restore(fork.export())["result"]["name"] == "What if"

    renamed = fork.patch(name="A campaign")

    assert fork.get()["name"] == fork.restore(fork.export())["result"]["name"] == "A campaign"
    fork.undo(renamed)
    assert fork.get()["name"] == "What if"


def test_forks_and_imports_take_idempotency_keys_and_dry_runs(server):
    host = server.owner.host()
    gm = host.found()
    export = gm.export()
    copiers = [
        lambda **options: gm.send("POST", "forks", json={"name": "Again"}, **options),
        lambda **options: gm.restore(export, **options),
    ]

    for number, copy in enumerate(copiers):
        key = {"Idempotency-Key": str(number)}
        copy(params={"dry_run": "true"})
        assert copy(headers=key) == copy(headers=key)

    assert len(host.items("/v1/campaigns")) == 3
    with refused("idempotency-key-reused", 422):
        gm.restore(export + b"\n", headers=key)
