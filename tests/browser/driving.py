"""Steps that most browser tests take."""


def open_app(page, fragment=""):
    """Load the app afresh, at a fragment such as "#demo=meteor", and wait until it is ready."""
    if page.url != "about:blank":
        page.goto("about:blank")  # A change of fragment alone would not load anything.
    page.goto(f"./#{fragment.removeprefix('#')}" if fragment else "./")
    wait_until_ready(page)
    return page


def wait_until_ready(page):
    assert final_state(page) == "ready", page.locator("#loader-text").text_content()


def final_state(page):
    """The value of data-state, once loading has ended."""
    ended = page.locator("html:not([data-state=loading])")
    return ended.get_attribute("data-state", timeout=60_000)


def loader_url(folder, site):
    """The address of python.js, for the site built in `folder` and served at `site`."""
    [loader] = folder.glob("assets/python-*.js")
    return f"{site}assets/{loader.name}"
