"""Work a cell or a code exercise in a browser, as a student does."""

from playwright.sync_api import expect

PATIENCE = 180_000  # milliseconds; a busy machine is no failure


class Bench:
    def __init__(self, box):
        self.box, self.page = box, box.page
        self.controls = box.locator(".code-controls")
        self.editor = box.locator(".cm-content")
        self.output, self.status = self.role("output"), self.role("status")

    @classmethod
    def cell(cls, page, name):
        return cls(page.locator(f'.cell:has([data-work$="/{name}"])'))

    @classmethod
    def starter(cls, page, label):
        return cls(page.locator(f"#{label} .starter"))

    @classmethod
    def experiment(cls, page, label):
        return cls(page.locator(f"#{label} .scratch"))

    def role(self, name):
        return self.box.locator(f'[data-role="{name}"]')

    def outcome(self):
        """Wait for the run to end, and return how it did."""
        ended = self.box.locator('[data-status]:not([data-status="busy"])')
        expect(ended).to_be_attached(timeout=PATIENCE)
        return ended.get_attribute("data-status")

    def press(self, role):
        self.role(role).click()
        return self.outcome()

    def type(self, code):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        expect(self.editor.locator(".cm-line")).to_have_text(code.split("\n"))

    def start(self, code):
        self.type(code)
        self.page.keyboard.press("Shift+Enter")

    def run(self, code):
        """Type code into the open editor, run it, and return the output."""
        self.start(code)
        self.outcome()
        return self.output.text_content()
