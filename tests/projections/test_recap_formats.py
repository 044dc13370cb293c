"""Users' text stays text, in every format."""

import re
from html.parser import HTMLParser

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from projections.recap.beats import Beat, Weight
from projections.recap.discord import as_discord, line_as_discord
from projections.recap.english import one_line
from projections.recap.layout import blocks
from projections.recap.markup import as_html, as_markdown
from projections.recap.telling import Draft, in_full
from tests.support.campaign import found
from tests.support.golden_recaps import statements

MARKUP = [
    "**", "_", "`", "```", "# ", "- ", "+ ", "1. ", "2) ", "> ", "===", "---", "[a](http://a.example)",
    "![", "<script>", "</p>", "&amp;", "|", "~~", "\\", "\n", "\n\n    ", "www.a.example",
    "a@a.example", "@everyone", "<@1>", ":smile:", "-# ", "word ", "é", "🐸",
]  # fmt: skip
texts = st.lists(st.sampled_from(MARKUP), min_size=1, max_size=8).map("".join).filter(str.strip)


def recap_of(heading, text, scenes=1):
    """Its first scene's statement is a turning point, and so in bold."""
    story = [
        Beat(
            id=str(n),
            weight=Weight.NOTE if n else Weight.CRUX,
            text=one_line(text),
            seqs=(1,),
            passage=n,
        )
        for n in range(scenes)
    ]
    loot = Beat(id="loot", part="loot", weight=Weight.DETAIL, text=one_line(text), seqs=(1,))
    return in_full(Draft(heading, loot, (), [*story, loot, loot], [heading] * scenes))


def texts_of(recap):
    for block in blocks(recap):
        yield block.heading
        yield from (" ".join(run.text for run in line) for line in block.lines)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts += [data] if data.strip() else []


@given(texts, texts)
def test_markdown_and_html_show_exactly_the_text_and_nothing_else(heading, text):
    recap = recap_of(heading, text)
    expected = list(texts_of(recap))
    from_markdown = MarkdownIt("gfm-like").render(as_markdown(recap))

    for html in (from_markdown, as_html(recap).partition("<article>")[2]):
        page = Page(html)
        assert (page.tags, page.texts) == ({"h1", "h2", "p", "ul", "li", "strong"}, expected)
    assert "<script" not in as_html(recap)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def without_spaces(escaped):
    return re.sub(r"\s", "", re.sub(r"\\(.)", r"\1", escaped))


@given(texts, st.integers(1, 25), texts, st.sampled_from([1, 300, 1500]), st.integers(1, 12))
@settings(max_examples=30)
@example("*", 200, "🐸", 5000, 1)
@example("a", 1, "*", 9000, 2)
def test_discord_payloads_fit_its_limits_and_lose_nothing(
    heading, heading_times, text, times, scenes
):
    recap = recap_of(
        (heading * heading_times)[:200].strip() or "x", (text * times)[:10_000], scenes
    )

    messages = as_discord(recap).messages

    for message in messages:
        assert message.allowed_mentions.parse == ()
        assert 1 <= len(message.embeds) <= 10
        assert sum(units(embed.title + embed.description) for embed in message.embeds) <= 6000
        assert all(
            units(e.title) <= 256 and 0 < units(e.description) <= 4096 for e in message.embeds
        )
    sent = "\n".join(f"{embed.title}\n{embed.description}" for m in messages for embed in m.embeds)
    unmarked = re.sub(r"(?m)^- |(\\.)|\*\*", r"\1", sent)
    told = "".join(texts_of(recap))
    assert without_spaces(unmarked) == re.sub(r"\s", "", told)
    assert not re.search(r"(?m)[*_`~|<>@\[#]|^[-+]|^\d+[.)]", re.sub(r"\\.", "x", unmarked))


@given(texts, st.sampled_from([1, 900]))
def test_a_single_line_for_discord_is_split_without_loss(text, times):
    messages = line_as_discord(text * times)

    assert all(0 < units(message.content) <= 2000 for message in messages)
    assert "".join(without_spaces(m.content) for m in messages) == re.sub(r"\s", "", text * times)


@given(texts, st.sampled_from([1, 20, 400]))
@settings(max_examples=4, deadline=None)
@example("*", 10_000)
@example("🐸", 10_000)
def test_a_short_recap_is_one_message_with_every_pin_whatever_people_wrote(text, times):
    long, gm = (text * times)[:9000], found()
    name = f"x{one_line(long)[:90]}"
    gm.start_session(title=name)
    gm.create(name).suffer_harm(amount=3, source=name)
    for number in range(11):
        gm.start_scene(place=f"{number}{name}")
        gm.add_note(text=f"x{long}", title=name)
    gm.add_thread(title=name, text=long)
    pins = [s["id"] for passage in gm.recap(1)["story"] for s in passage["statements"]][:10]
    gm.edit_recap(1, summary=f"x{long}", pin=pins)

    for number in (1, None):
        recap = gm.campaign.recap(number, length="short")
        [message] = as_discord(recap).messages
        assert max(units(message.content), units(as_markdown(recap))) <= 1500
        assert message.allowed_mentions.parse == ()
        assert set(pins) <= {
            each["id"] for each in statements(gm.recap(number, length="short")["story"])
        }
        page = Page(MarkdownIt("gfm-like").render(as_markdown(recap)))
        assert page.tags <= {"h1", "h2", "p", "ul", "li", "strong"}
        assert "".join("".join(page.texts).split()) == "".join("".join(texts_of(recap)).split())
