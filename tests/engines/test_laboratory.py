"""The laboratory in Firefox and WebKit."""


def test_a_run_finishes_goes_on_and_is_kept_until_it_is_removed(visit):
    def says(words):
        page.until(lambda: words in page.text('#fig-lab [data-role="status"]'), words)

    page = visit("laboratory", "?lab.epochs=2")
    page.click('[data-role="start"]')
    says("Run 1 has finished")
    page.click('[data-role="step"]')
    says("gone on to epoch 3")
    mistakes = page.text('[data-value="validation mistakes"]').partition("/")[0]
    assert int(mistakes) < 100

    page = visit("laboratory")
    assert f"{mistakes} validation mistakes at epoch 3" in page.text(".lab-runs li")
    page.click('[aria-label="Remove run 1"]')
    says("Run 0 was made with the book")
