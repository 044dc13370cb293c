"""Database URLs as hosts hand them out, against a PostgreSQL that speaks TLS."""

import os
import subprocess
from urllib.parse import parse_qsl

import pytest
import trustme

from service.settings import Settings
from service.store.database import StoreError
from service.store.opening import open_database
from service.store.postgres_url import read_url
from tests.support import postgres
from tests.support.programs import needs
from tests.support.servers import SCRIBE, environment

pytestmark = [pytest.mark.anyio, pytest.mark.xdist_group("tls")]

URL = "postgresql://scribe:hunter2@127.0.0.1/scribe"
USES_TLS = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    authority = trustme.CA()
    authority.file = tmp_path_factory.mktemp("tls") / "authority.pem"
    authority.cert_pem.write_to_path(authority.file)
    return authority


@pytest.fixture(scope="module")
def cluster(authority):
    if not postgres.binaries():
        pytest.skip("it needs a PostgreSQL of its own")
    with postgres.running_cluster(authority.issue_cert("127.0.0.1")) as cluster:
        yield cluster


@pytest.fixture(autouse=True)
def own_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for variable in [each for each in os.environ if each.startswith("PG")]:
        monkeypatch.delenv(variable)


async def answer(url, sql=USES_TLS):
    database = await open_database(Settings(database_url=url))
    try:
        return (await database.fetch(sql))[0][0]
    finally:
        await database.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&channel_binding=require",
        "channel_binding=require",
        "sslrootcert=system",
        "sslmode=verify-full&sslrootcert=system&",
        "ssl=true&channel_binding=prefer&gssencmode=disable&sslsni=1&sslcompression=0",
        "connect_timeout=15&keepalives=1&keepalives_idle=30&tcp_user_timeout=9000",
        "target_session_attrs=read-write&client_encoding=LATIN1&pgbouncer=false",
    ],
)
async def test_a_hosts_url_connects_with_tls(cluster, authority, monkeypatch, query):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))

    assert await answer(f"{cluster.url}?{query}") is True


@pytest.mark.slow
async def test_settings_still_reach_the_server(cluster):
    url = f"{cluster.url}?options=-c%20work_mem%3D9MB&lock_timeout=7s&fallback_application_name=a"
    names = ("work_mem", "lock_timeout", "application_name")
    sql = "SELECT " + " || ".join(f"current_setting('{name}')" for name in names)

    assert await answer(url, sql) == "9MB7sa"


@pytest.mark.slow
async def test_a_demand_to_know_the_server_is_never_dropped(cluster, authority, monkeypatch):
    with pytest.raises(StoreError, match="certificate verify failed"):
        await answer(f"{cluster.url}?sslrootcert=system")
    with pytest.raises(StoreError, match=r"channel_binding=require.*with `sslrootcert`"):
        await answer(f"{cluster.url}?sslmode=require&channel_binding=require")
    assert await answer(f"{cluster.url}?channel_binding=require&sslrootcert={authority.file}")

    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    by_another_name = cluster.url.replace("127.0.0.1", "localhost")
    with pytest.raises(StoreError, match="mismatch"):
        await answer(f"{by_another_name}?sslmode=require&channel_binding=require")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("connection_limit=1", 'refuses an option in the database URL: .*"connection_limit"'),
        ("sslmode=on", "`sslmode` parameter must be one of"),
        ("target_session_attrs=standby", "None of the hosts match"),
        ("search_path=missing", "no schema that is on the search_path"),
    ],
)
async def test_an_option_that_is_refused_is_named(cluster, query, words):
    with pytest.raises(StoreError, match=words):
        await answer(f"{cluster.url}?{query}")


@pytest.mark.slow
@needs("setpriv")
def test_a_home_that_may_not_be_entered_is_as_good_as_none(cluster, tmp_path):
    (home := tmp_path / "closed").mkdir(mode=0)
    # Root would otherwise walk straight in.
    as_anyone = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    assert subprocess.run([*as_anyone, "ls", home], capture_output=True).returncode

    for query in ("", "sslmode=require"):
        variables = environment(HOME=str(home), SCRIBE_DATABASE_URL=f"{cluster.url}?{query}")
        run = subprocess.run([*as_anyone, SCRIBE, "token"], env=variables, capture_output=True)

        assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("require_auth=scram-sha-256", "cannot do what `require_auth` asks"),
        ("gssencmode=require", "cannot do what `gssencmode` asks"),
        ("channel_binding=yes", "`channel_binding` must be one of prefer, disable, require"),
        ("channel_binding=require&sslmode=disable", "needs an sslmode with TLS"),
        ("sslrootcert=system&sslmode=require", "needs sslmode=verify-full"),
        ("sslmode=verify-ca&sslrootcert=/no/such.pem", "Cannot read /no/such.pem"),
        ("connect_timeout=soon", "whole seconds"),
        ("sslmode", "not usable"),
    ],
)
def test_an_option_that_cannot_be_met_is_named_without_the_password(query, words):
    with pytest.raises(StoreError, match=words) as caught:
        read_url(f"{URL}?{query}")

    assert "hunter2" not in str(caught.value)


def test_libpqs_variables_stand_in_for_options(monkeypatch, authority):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    monkeypatch.setenv("PGSSLROOTCERT", "system")
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "3")

    url = read_url(URL)

    options = dict(parse_qsl(url.dsn.partition("?")[2]))
    assert options == {"sslmode": "verify-full", "sslrootcert": str(authority.file)}
    assert (url.connect_timeout, read_url(f"{URL}?connect_timeout=0").connect_timeout) == (3, None)
