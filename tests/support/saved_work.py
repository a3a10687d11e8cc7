"""Make, read, export and import a student's saved work in a browser."""

import json

PREFIX = "teaching-a-reader:1:"


def box(page, name):
    return page.locator(f'[data-work="{name}"] [data-role="answer"]')


def answer(page, name, text):
    box(page, name).fill(text)
    box(page, name).press("Enter")


def another_tab(page, site, name):
    tab = page.context.new_page()
    tab.goto(f"{site}/{name}.html")
    return tab


def kept(page):
    stored = page.evaluate("({...localStorage})")
    return {
        key.removeprefix(PREFIX): json.loads(value)
        for key, value in stored.items()
        if key.startswith(PREFIX)
    }


def keep(page, entries):
    stored = {PREFIX + name: json.dumps(entry) for name, entry in entries.items()}
    page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    page.reload()


def file_of(entries, **changes):
    return json.dumps(
        {"format": "teaching-a-reader", "version": 1, "entries": entries} | changes
    )


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content.encode()}
    chooser.value.set_files(file)
    return page.locator('[data-role="message"]')


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path().read_text()
