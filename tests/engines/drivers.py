"""Just enough WebDriver to drive Debian's WebKit and Firefox.

Debian has no geckodriver, so Firefox is sent the same commands directly, in its own framing.
"""

import base64
import json
import os
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

PATIENCE = 40


class DriverError(Exception):
    pass


def eventually(attempt):
    """The first truthy answer."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if found := attempt():
                return found
        except (DriverError, OSError) as error:
            last = error
        time.sleep(0.1)
    raise TimeoutError(last)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Browser:
    """`send(name, method, path, body)` carries one command, by whichever of those it needs."""

    def __init__(self, send):
        self._send = send

    def go(self, url):
        self._send("Navigate", "POST", "url", {"url": url})

    def reload(self):
        self._send("Refresh", "POST", "refresh", {})

    def enter_frame(self):
        self._send("SwitchToFrame", "POST", "frame", {"id": 0})

    def enter_other_tab(self):
        own = self._send("GetWindowHandle", "GET", "window", {})
        handles = self._send("GetWindowHandles", "GET", "window/handles", {})
        [other] = set(handles) - {own}
        self._send("SwitchToWindow", "POST", "window", {"handle": other})

    def run(self, script, *arguments):
        body = {"script": script, "args": arguments}
        return self._send("ExecuteScript", "POST", "execute/sync", body)

    def _element(self, script, *arguments):
        try:
            [found] = eventually(lambda: self.run(script, *arguments)).values()
        except TimeoutError as error:
            shown = self.run('return (document.querySelector("dialog") ?? document.body).innerText')
            raise DriverError(f"There is no {arguments[0]} in: {shown}") from error
        return found

    def tap(self, name):
        """A real click on the button or link whose name is, or starts with, `name`."""
        find = """
            const top = document.querySelector("wherewithal-widget")?.shadowRoot ?? document;
            const all = [...(top.querySelector("dialog") ?? top).querySelectorAll("button, a")];
            const nameOf = (e) => (e.getAttribute("aria-label") ?? e.textContent).trim();
            const found = all.find((e) => nameOf(e) === arguments[0])
              ?? all.find((e) => nameOf(e).startsWith(arguments[0]));
            // As a moment's pause does, so that this is not taken for half of a double tap.
            top.querySelector("#app, .drawn")?.dispatchEvent(new Event("input"));
            found?.scrollIntoView({ block: "center" });
            return found;"""
        element = self._element(find, name)
        self._send("ElementClick", "POST", f"element/{element}/click", {"id": element})

    def type(self, selector, text):
        element = self._element("return document.querySelector(arguments[0])", selector)
        body = {"id": element, "text": text}
        self._send("ElementSendKeys", "POST", f"element/{element}/value", body)

    def text(self, selector):
        find = """
            const top = document.querySelector("wherewithal-widget")?.shadowRoot ?? document;
            const found = top.querySelector(arguments[0]);
            return found?.matches("input") ? found.value : found?.textContent;"""
        return eventually(lambda: self.run(find, selector))

    def screenshot(self, path):
        png = self._send("TakeScreenshot", "GET", "screenshot", {"full": False})
        path.write_bytes(base64.b64decode(png))


@contextmanager
def webkit(home):
    port = free_port()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def request(method, path, body):
        data = json.dumps(body).encode() if method == "POST" else None
        call = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", data, method=method)
        try:
            return json.load(opener.open(call, timeout=PATIENCE))["value"]
        except urllib.error.HTTPError as error:
            raise DriverError(error.read()) from None

    screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x960x24")
    with started(*screen, stdout=subprocess.PIPE, text=True) as xvfb:
        display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(home)}
        with started("WebKitWebDriver", f"--port={port}", env=os.environ | display):
            eventually(lambda: request("GET", "status", None))
            [binary] = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
            options = {"binary": str(binary), "args": ["--automation"]}
            wanted = {"capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}}
            session = f"session/{request('POST', 'session', wanted)['sessionId']}"
            request("POST", f"{session}/window/rect", {"width": 1180, "height": 900})
            try:
                yield Browser(
                    lambda _, method, path, body: request(method, f"{session}/{path}", body)
                )
            finally:
                request("DELETE", session, None)


@contextmanager
def firefox(home, preferences=()):
    port = free_port()
    # The proxy is a closed port, so that Firefox's own background requests go nowhere.
    settings = {
        "marionette.port": port,
        "network.proxy.type": 1,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": free_port() for kind in ("http", "ssl")},
        **dict(preferences),
    }
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in settings.items()
    )
    (home / "user.js").write_text("\n".join(lines))
    command = ("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home)
    with (
        started(*command, stdout=subprocess.DEVNULL, env=os.environ | {"HOME": str(home)}),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), PATIENCE)) as connection,
        connection.makefile("rb") as answers,
    ):

        def receive():
            return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1), b":")))))

        def send(name, _method, _path, body):
            message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            if error:
                raise DriverError(error["message"])
            return result if isinstance(result, list) else result.get("value")

        receive()
        send("NewSession", "", "", {})
        send("SetWindowRect", "", "", {"width": 1180, "height": 900})
        yield Browser(send)
