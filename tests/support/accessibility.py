"""axe-core's findings on a page."""

from functools import cache

from tests.support.npm import installed_packages

_SERIOUS_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


@cache
def _axe():
    return (installed_packages() / "axe-core/axe.min.js").read_text()


def serious_findings(page):
    # Evaluated, since the page's policy would refuse it as a script.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    return page.evaluate(_SERIOUS_FINDINGS)


def expect_accessible(page):
    findings = serious_findings(page)
    assert not findings, "\n".join(findings)
