"""The console as the tests use it: by the roles, labels and words that a person would go by."""

import re

from playwright.sync_api import expect

# A busy machine is slow, and a test that passes never waits this long.
PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`Violated ${event.violatedDirective}: ${event.blockedURI}`));
"""
_TEXT_UNLESS_IT_CLOSES = """(dialog, patience) => new Promise((resolve) => {
  if (!dialog.open) resolve(null);
  dialog.addEventListener("close", () => resolve(null));
  setTimeout(() => resolve(dialog.innerText), patience);
})"""


class Seat:
    """One person's browser window. `faults` gathers its page errors and policy violations."""

    def __init__(self, browser, url, **options):
        self.url, self.faults = url, []
        self.context = browser.new_context(reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_REPORT_VIOLATIONS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", self._heard)
        self.dialog = self.page.locator("dialog[open]").last

    def _heard(self, message):
        # Chromium logs each refusal of the API's as an error.
        refusal = "Failed to load resource" in message.text and "/v1/" in message.location["url"]
        if message.type == "error" and not refusal:
            self.faults.append(message.text)

    def open(self, table):
        """Signs in as that member, and waits until the campaign is being followed."""
        self.page.goto(f"{self.url}/#token={table.token}&campaign={table.id}")
        expect(self.page.get_by_text("Live", exact=True)).to_be_visible()
        return self

    def visit(self, tab):
        tabs = self.page.get_by_role("navigation", name="Views")
        tabs.get_by_role("link", name=tab, exact=True).click()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def sheet(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def figure(self, name, label):
        """A number on a sheet."""
        return self.sheet(name).get_by_role("button", name=re.compile(rf"^{label} \S+: why"))

    def press(self, label, within=None):
        (within or self.page).get_by_role("button", name=label, exact=True).click()

    def choose(self, menu, item, within=None):
        """Opens a menu by its label, and picks from it."""
        self.press(menu, within)
        self.page.get_by_role("menuitem", name=item, exact=True).click()

    def act(self, name, label):
        """Presses a button under a sheet."""
        self.press(label, self.sheet(name))

    def act_from_more(self, name, label):
        self.choose(f"More for {name}", label)

    def fill(self, typed=None, selected=None, ticked=()):
        """Answers the open dialog."""
        for label, option in (selected or {}).items():
            self.dialog.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        for label, text in (typed or {}).items():
            self.dialog.get_by_label(label, exact=True).fill(text)
        for label in ticked:
            self.dialog.get_by_label(label).check()

    def submit(self, button, typed=None, selected=None, ticked=()):
        """Answers the open dialog, and waits for it to close."""
        self.fill(typed, selected, ticked)
        dialog = self.dialog.element_handle()
        self.press(button, self.dialog)
        stuck = dialog.evaluate(_TEXT_UNLESS_IT_CLOSES, PATIENCE_MS)
        assert stuck is None, stuck

    def pick_move(self, name, move):
        self.act(name, "Make a move")
        self.dialog.get_by_text(move, exact=True).click()
        expect(self.dialog).to_have_accessible_name(f"{name}: {move}")
