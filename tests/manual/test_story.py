"""The page on threads, notes and search."""

from tests.support.manual import printed_by, promised, shown
from tests.support.programs import needs

pytestmark = needs("bash", "curl", "jq")


def test_the_story_page_prints_what_it_says(sqlite_server, tmp_path):
    script = shown("docs/story.md", "sh")

    printed = printed_by(
        script, tmp_path, SCRIBE=sqlite_server.url, TOKEN=sqlite_server.owner.token
    )

    assert printed == promised(script)
