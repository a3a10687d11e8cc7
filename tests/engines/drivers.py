"""Start Firefox and WebKit through Selenium. A missing program is an error, never a skip."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver


def program(*names):
    """Given no path, Selenium would go and download a program of its own."""
    for path in filter(None, map(shutil.which, names)):
        return path
    raise FileNotFoundError(f"{names[0]} is not on PATH; see docs/reference/building.md")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # As for a student, each file on disk has its own storage. geckodriver turns that off.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def virtual_display():
    """Yield the name of a display that nobody else has."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            if not number:
                raise RuntimeError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    with virtual_display() as display:  # WebKitGTK has no headless mode
        environment = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"}
        # With no graphics card, to imitate one takes more time than the tests do.
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


ENGINES = {"firefox": firefox, "webkit": webkit}
