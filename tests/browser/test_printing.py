from io import BytesIO

from pypdf import PdfReader


def test_a_chapter_prints_whole_and_without_the_frame(visit):
    page = visit("chapters/04-loss", color_scheme="dark")
    page.locator(".solution > summary").first.click()
    sheets = PdfReader(BytesIO(page.pdf(format="A4"))).pages
    text = " ".join(" ".join(sheet.extract_text().split()) for sheet in sheets)
    assert text.startswith("4. The loss")
    assert "probability of the label" in text  # on the static figure's axis
    assert "Exercise 4.5" in text
    assert text.count("Solution") == 1
    for unwanted in ["Search", "Notebook", "Show the code", "Previous"]:
        assert unwanted not in text
    assert page.locator("html").get_attribute("data-theme") == "dark"
