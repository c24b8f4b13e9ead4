"""Connects the app to its browser tab: it passes events in, and paints the HTML that comes out."""

import json
from collections.abc import Callable
from typing import Any

from js import Uint8Array, document, location, window
from pyodide.ffi import JsException, create_proxy

from wherewithal.browser import device
from wherewithal.browser.address import Address
from wherewithal.browser.database import IndexedDatabase
from wherewithal.browser.host import BrowserHost
from wherewithal.browser.interop import later
from wherewithal.browser.storage import LocalStorage
from wherewithal.dice import RefusedError
from wherewithal.store.dispatcher import Dispatcher
from wherewithal.store.repository import Repository
from wherewithal.store.storage import PREFIX, TYPED, VIEW
from wherewithal.text.json_text import compact
from wherewithal.ui.kit.taps import Tap
from wherewithal.ui.shell.app import App, split_address
from wherewithal.ui.shell.page import Logged, Notice

_IDLE_MS = 400
_SYNC_DELAY_MS = 250
# This is longer than the pause between two taps in a row, which caching a view would delay.
_CACHE_DELAY_MS = 1200


class Tab:
    def __init__(self) -> None:
        # This is static/js/boot/early.js, which has shown the cached view and queued taps so far.
        self.early = window.wherewithal
        address = f"{location.origin}{location.pathname}"
        storage, database = LocalStorage(), IndexedDatabase(self._database_answered)
        self.host = BrowserHost(storage, address, self.send, database.is_busy)
        self.host.abilities = device.abilities()
        self.app = App(self.host, Dispatcher(Repository(storage, database=database)))
        self.address = Address()
        self.wake_lock = device.WakeLock(self.device_changed)
        self._drawn_fragment = self.address.fragment
        self._announced: tuple[Notice | None, Logged | None] = None, None
        self._has_asked_to_persist = False
        self._timer = self._sync_timer = 0
        self._flush_proxy = create_proxy(self._flush)
        self._on_idle_proxy = create_proxy(self._on_idle)
        self._save_copies_proxy = create_proxy(self._save_copies)
        self._draw_stored_proxy = create_proxy(self._draw_stored)
        self._is_stale = False
        self._has_been_idle = False

    def start(self) -> None:
        queued, here = json.loads(self.early.queued()), self.address.fragment
        self.app.start(self.address.whole)
        self.app.picks = queued["picks"] or {}
        self._announced = self._latest()
        for tap in queued["taps"]:
            if self.app.fragment != tap["fragment"]:
                self.app.go(tap["fragment"])
            self.app.handle(tap["action"], tap["place"])
        if queued["taps"] and queued["taps"][-1]["fragment"] != here:
            self.app.go(self.address.whole)
        if incoming := self.early.ownTab.incoming():
            # This is imported late because only a move from a frame needs it.
            from wherewithal.pages.safe_storage import transfer

            transfer.import_text(self.app, incoming)
        drawn = self.app.render()
        # The cached view shows the odds, so it stays until their library has loaded.
        if queued["taps"] or queued["picks"] is None or not self.host.fetching:
            self.draw(drawn)
        self._listen()
        self.early.ready(create_proxy(self.tapped))

    def _listen(self) -> None:
        listeners: list[tuple[Any, str, Callable[[Any], None]]] = [
            (window, "popstate", self.history_moved),
            (window, "storage", self.stored_elsewhere),
            (window, "wherewithal:offline", self.device_changed),
            (window, "pagehide", self.leaving),
            (window, "pagehide", self.hang_up),
            (document, "visibilitychange", self.visibility_changed),
            (document, "change", self.file_picked),
            (document, "paste", self.text_pasted),
            (document, "dragover", self.file_over),
            (document, "drop", self.file_dropped),
        ]
        for target, name, listener in listeners:
            target.addEventListener(name, create_proxy(listener))

    def tapped(self, text: str) -> None:
        tap = json.loads(text)
        if self.app.handle(tap["action"], tap["place"]):
            self.draw()

    def send(self, tap: Tap | None = None) -> None:
        if tap:
            self.app.attempt(tap)
        self.draw()

    def draw(self, drawn: str | None = None) -> None:
        app = self.app
        if app.connections:
            # This is sent before painting, so that the other device draws while this one does.
            app.connections.flush(only_urgent=True)
            self._sync_timer = self._sync_timer or window.setTimeout(
                self._flush_proxy, _SYNC_DELAY_MS
            )
        is_new_page, self._drawn_fragment = app.fragment != self._drawn_fragment, app.fragment
        self.early.paint(drawn or app.render(), is_new_page)
        self.address.show(app.fragment, dialog_is_open=app.is_in_dialog)
        self._announce(is_new_page=is_new_page)
        self._hold_wake_lock()
        if app.repo.has_saved and not self._has_asked_to_persist:
            self._has_asked_to_persist = True
            device.ask_to_persist()
        self._restart_idle_timer()

    def _hold_wake_lock(self) -> None:
        """A browser drops a live connection half a minute after the screen locks."""
        self.wake_lock.hold(self.app.settings.awake or self.host.is_connected)

    def _restart_idle_timer(self) -> None:
        window.clearTimeout(self._timer)
        self._timer = window.setTimeout(self._on_idle_proxy, _IDLE_MS)

    def _flush(self) -> None:
        self._sync_timer = 0
        if self.app.connections:
            self.app.connections.flush()

    def _announce(self, *, is_new_page: bool) -> None:
        """Announces a new notice or result to screen readers, and plays a new result's sound."""
        app = self.app
        old_notice, line = self._announced
        self._announced = self._latest()
        notice, latest = self._announced
        has_new_result = latest and latest != line and not (is_new_page or notice)
        if notice:
            should_announce = notice != old_notice
        else:
            # Dismissing a notice uncovers the last result, which is then announced again.
            is_uncovered = old_notice and not (is_new_page or app.is_in_dialog)
            should_announce = bool(has_new_result or is_uncovered)
        if should_announce:
            self.early.announce(app.announcement())
        sound = app.settings.sound
        vibration = app.settings.vibration and self.host.abilities.can_vibrate
        if sound or vibration:
            from wherewithal.browser import feedback  # Off by default.

            if sound:
                feedback.unlock_audio()
            if latest and has_new_result and (not line or latest.entry.place > line.entry.place):
                feedback.play(latest.entry, sound=sound, vibration=vibration)

    def _latest(self) -> tuple[Notice | None, Logged | None]:
        """The notice and the last result. A new result differs even if it reads like the last."""
        return self.app.notice, self.app.page.last_result()

    def _on_idle(self) -> None:
        """Runs maintenance in a pause of play, when other tabs' writes have had time to arrive."""
        if self.host.is_working:
            return
        from wherewithal.ui.shell.idle_tasks import run_idle_tasks  # It is not needed to start.

        is_first, self._has_been_idle = not self._has_been_idle, True
        if run_idle_tasks(self.app, is_first=is_first):
            self.draw()
        else:
            self._timer = window.setTimeout(self._save_copies_proxy, _CACHE_DELAY_MS)

    def _save_copies(self) -> None:
        """Runs once in each pause of play, so it slows no tap and stays within Safari's limit."""
        self.cache_views()
        self._put_character_in_address()

    def _put_character_in_address(self) -> None:
        if {"character", "demo", "make"}.isdisjoint(self.app.route):
            return
        from wherewithal.pages.sheet import address  # It is not needed to start.

        if address.offer_carried_copy(self.app):
            self.draw()
        if self.address.fragment == self.app.fragment:
            self.address.carry(address.code_to_carry(self.app))

    def cache_views(self, *others: str) -> None:
        views = {each: self.app.view_for_cache(each) for each in (*others, self.app.fragment)}
        if all(views.values()):
            self.early.cacheViews(compact(views))

    def leaving(self, _event: object) -> None:
        # An installed app always starts on the front page.
        self.cache_views("")
        self._put_character_in_address()
        self.app.dialogs.store_drafts_again()

    def hang_up(self, _event: object) -> None:
        """Closes live connections, so that other devices know at once and not after a timeout."""
        if self.app.connections:
            self.app.connections.close()

    def visibility_changed(self, event: object) -> None:
        self._hold_wake_lock()
        if document.hidden:
            self.leaving(event)
        else:
            self.draw()

    def history_moved(self, _event: object) -> None:
        app = self.app
        self.address.moved(app.fragment, dialog_is_open=app.is_in_dialog)
        app.close()
        fragment, code = split_address(self.address.whole)
        if fragment != app.fragment or (code and not app.page.records()):
            app.go(self.address.whole)
        else:
            app.carried_code = code
        self.draw()

    def stored_elsewhere(self, event: Any) -> None:
        key = event.key if isinstance(event.key, str) else PREFIX
        if key.startswith(TYPED):
            self.app.dialogs.store_drafts_again()
        if key.startswith(PREFIX) and not key.startswith((VIEW, TYPED)) and not self._is_stale:
            # One move is several writes, and each has its own event.
            self._is_stale = True
            window.setTimeout(self._draw_stored_proxy, 0)

    def _draw_stored(self) -> None:
        self._is_stale = False
        self.app.dispatcher.catch_up()
        self.draw()

    def _database_answered(self) -> None:
        # A job draws the page itself when it ends.
        if not self.host.is_working:
            self.draw()

    def device_changed(self, _event: object = None) -> None:
        self.host.abilities = device.abilities(is_lock_refused=self.wake_lock.is_refused)
        self.draw()

    def file_picked(self, event: Any) -> None:
        if event.target.type == "file" and event.target.files.length:
            later(self._read(event.target.files.item(0)))
            # Without this, picking the same file again would fire no event.
            event.target.value = ""

    def text_pasted(self, event: Any) -> None:
        """Imports a backup that is pasted anywhere but in a text area."""
        text = event.clipboardData.getData("text/plain")
        if text.lstrip().startswith("{") and getattr(event.target, "type", "") != "textarea":
            from wherewithal.pages.safe_storage import transfer  # It is not needed to start.

            if transfer.is_backup(text):
                event.preventDefault()
                self.app.close()
                transfer.import_text(self.app, text)
                self.draw()

    def file_over(self, event: Any) -> None:
        if event.dataTransfer.types.includes("Files"):
            event.preventDefault()

    def file_dropped(self, event: Any) -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            later(self._read(event.dataTransfer.files.item(0)))

    async def _read(self, file: Any) -> None:
        from wherewithal.pages.backups.imports import read_file  # Not needed to start.
        from wherewithal.store.transfer.backups import MAX_BACKUP_BYTES

        data = b""
        try:
            if file.size <= MAX_BACKUP_BYTES:
                data = Uint8Array.new(await file.arrayBuffer()).to_bytes()
        except JsException:
            self.app.complain(RefusedError(f"“{file.name}” could not be read"))
        else:
            read_file(self.app, file.name, file.size, data)
        self.draw()


def start() -> None:
    Tab().start()
