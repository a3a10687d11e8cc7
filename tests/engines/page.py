"""Work a page through Selenium, as a student does. Elements are named by CSS selectors."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120  # seconds; a busy machine is no failure


class Page:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        """Wait for `condition()` to be true, and return its value."""
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.05)
        return wait.until(lambda _: condition(), f"waited in vain for {what}")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def click(self, selector):
        element = self.find(selector)
        self.until(element.is_displayed, f"{selector} to show")
        # Selenium would scroll it to an edge, under the page's header.
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element
        )
        element.click()

    def type(self, selector, keys):
        """Type over all that a box or an editor holds."""
        self.click(selector)
        select_all = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a")
        select_all.key_up(Keys.CONTROL).send_keys(keys).perform()


class Bench:
    """A runnable cell, or the starter of a code exercise."""

    def __init__(self, page, box):
        self.page, self.box = page, box

    @classmethod
    def cell(cls, page, name):
        return cls(page, f'.cell:has([data-work$="/{name}"])')

    @classmethod
    def starter(cls, page, label):
        return cls(page, f"#{label} .starter")

    def click(self, role):
        self.page.click(f'{self.box} [data-role="{role}"]')

    def text(self, role):
        return self.page.text(f'{self.box} [data-role="{role}"]')

    def type(self, line):
        """One line only, since the editor would indent the next."""
        self.page.type(f"{self.box} .cm-content", line)

    def press(self, role):
        """Click a button, wait for the run to end, and return how it did."""
        self.click(role)
        ended = self.page.find(f'{self.box} [data-status]:not([data-status="busy"])')
        return ended.get_attribute("data-status")
