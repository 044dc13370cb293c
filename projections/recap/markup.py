"""A recap as Markdown or HTML. Every piece of text is escaped whole, whoever wrote it."""

import re
from html import escape

from projections.recap.layout import Run, blocks
from projections.recap.model import Recap

# What can begin markup anywhere in a line, or turn an address into a link.
_INLINE = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=//|\w+:)|(?<=www)\.", re.IGNORECASE)
# What can begin a list or underline a heading, at the start of a line only.
_LEADING = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")

_STYLE = "body{font:1.1rem/1.55 Georgia,serif;max-width:42rem;margin:2rem auto;padding:0 1rem}"


def plain(text: str) -> str:
    """One line of text that Markdown, Discord's dialect included, shows exactly as it is."""
    return _LEADING.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", text))


def marked(run: Run) -> str:
    return f"**{plain(run.text)}**" if run.strong else plain(run.text)


def as_markdown(recap: Recap) -> str:
    parts = []
    for position, block in enumerate(blocks(recap)):
        lines = [" ".join(map(marked, line)) for line in block.lines]
        parts.append(f"{'##' if position else '#'} {plain(block.heading)}")
        parts += ["\n".join(f"- {line}" for line in lines)] if block.bullets else lines
    return "\n\n".join(parts) + "\n"


def as_html(recap: Recap) -> str:
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta name="color-scheme" content="light dark">',
        f"<title>{escape(recap.title)}</title>\n<style>{_STYLE}</style>\n<article>",
    ]
    for position, block in enumerate(blocks(recap)):
        level, tag = "h2" if position else "h1", "li" if block.bullets else "p"
        body = "\n".join(f"<{tag}>{' '.join(map(_tagged, line))}</{tag}>" for line in block.lines)
        lines.append(f"<{level}>{escape(block.heading)}</{level}>")
        lines.append(f"<ul>\n{body}\n</ul>" if block.bullets else body)
    return "\n".join([*lines, "</article>\n</html>\n"])


def _tagged(run: Run) -> str:
    return f"<strong>{escape(run.text)}</strong>" if run.strong else escape(run.text)
