"""A browser behind nginx, which answers 502 while Scribe restarts."""

import pytest
from playwright.sync_api import expect

from tests.support import eventually
from tests.support.manual import shown
from tests.support.programs import needs
from tests.support.proxies import behind
from tests.support.servers import Threaded

pytestmark = [needs("chromium", "nginx"), pytest.mark.slow]

LISTEN = shown("docs/delivery.md", "js", "Reconnecting")
FOLLOW = (
    shown("docs/frontend.md", "js", "Send a request")
    + shown("docs/frontend.md", "js", "Retry a command")
    + shown("docs/frontend.md", "js", "Follow the stream")
).replace("export ", "")
THREE_WAYS = f"""({{ campaign, token, after, ticket }}) => {{
  {LISTEN}{FOLLOW}
  window.heard = {{ listen: [], follow: [] }};
  window.plain = new EventSource(`${{campaign}}/stream?ticket=${{ticket}}`);
  listen(campaign, token, after, ({{ seq }}) => heard.listen.push(seq));
  (async () => {{
    const commits = follow({{ url: "", token }}, campaign, after);
    for await (const {{ seq }} of commits) heard.follow.push(seq);
  }})();
}}"""


def test_a_plain_eventsource_gives_up_but_the_console_and_the_manuals_ways_miss_nothing(
    sqlite_store, new_seat, tmp_path
):
    seat = new_seat(ignore_https_errors=True)
    page = seat.context.new_page()

    def has_heard(*seqs):
        return page.evaluate("heard") == {"listen": list(seqs), "follow": list(seqs)}

    with Threaded(sqlite_store) as server, behind("nginx", server, tmp_path) as http:
        gm, seat.url = server.owner.found(), str(http.base_url)
        pip = gm.create("Pip")
        expect(seat.open(gm).figure("Pip", "Health")).to_have_text("6")
        page.goto(f"{seat.url}/health/live")
        given = {"campaign": gm.path, "token": gm.token, "after": gm.head}
        page.evaluate(THREE_WAYS, given | {"ticket": gm.post("stream-tickets")["ticket"]})
        before = pip.post("harm", amount=1)["seq"]
        eventually(lambda: has_heard(before) and page.evaluate("plain.readyState === plain.OPEN"))

        server.stop()
        eventually(lambda: page.evaluate("plain.readyState === plain.CLOSED"))

        with Threaded(sqlite_store, port=server.http.base_url.port) as restarted:
            pip.http = restarted.http
            after = pip.post("harm", amount=1)["seq"]
            eventually(lambda: has_heard(before, after))
            expect(seat.figure("Pip", "Health")).to_have_text("4", timeout=60_000)
            page.close()
            seat.page.close()
