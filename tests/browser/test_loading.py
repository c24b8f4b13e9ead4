from browser.driving import open_app


def test_it(page):
    page.on("console", lambda m: print(m.text))
    page.on("request", lambda m: print(m.url))
    open_app(page)
    assert page.locator("script-py").count() == 1
