"""A WebRTC data channel to a device on the same network. It asks no server for anything."""

from collections.abc import Callable
from typing import Any

from js import RTCPeerConnection, window
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from wherewithal.browser.interop import later, plain
from wherewithal.sync.live import State

# Devices that can reach each other link in well under a second.
_CONNECT_TIMEOUT_MS = 8_000
# A browser may never say that it has found all of its addresses.
_GATHERING_MS = 3_000


class DataChannel:
    def __init__(
        self, offer: str | None, on_message: Callable[[str], None], on_change: Callable[[], None]
    ) -> None:
        self.state: State = "preparing"
        self.description = ""
        self._on_message, self._on_change = on_message, on_change
        self._has_opened = self._is_closed = False
        self._is_answer = offer is not None
        self._peer = RTCPeerConnection.new(plain(iceServers=to_js([])))
        self._channel = self._peer.createDataChannel("table", plain(negotiated=True, id=0))
        # These are listeners, since Firefox cannot call Python through an `on…` property here.
        listener = create_proxy(self._update_state)
        for name in ("icegatheringstatechange", "connectionstatechange"):
            self._peer.addEventListener(name, listener)
        for name in ("open", "close"):
            self._channel.addEventListener(name, listener)
        self._channel.addEventListener("message", create_proxy(self._received))
        later(self._describe(offer))

    @property
    def is_in_use(self) -> bool:
        """Whether the screen must stay on for it, which an unanswered offer does not need."""
        if self._is_closed or self._peer.connectionState == "failed":
            return False
        if self._has_opened:
            return bool(self._channel.readyState == "open")
        return self.state == "linking" or (self._is_answer and self.state == "ready")

    async def _describe(self, offer: str | None) -> None:
        try:
            if offer is not None:
                await self._peer.setRemoteDescription(plain(type="offer", sdp=offer))
            await self._peer.setLocalDescription()
        except JsException:
            self._give_up()
        else:
            window.setTimeout(create_once_callable(self._gathered), _GATHERING_MS)

    def _gathered(self) -> None:
        """Publishes the description.

        One QR code must hold all of it, so it waits for the addresses.
        """
        if self.state == "preparing" and self._peer.localDescription:
            self.description = self._peer.localDescription.sdp
            self.state = "ready" if "a=candidate" in self.description else "failed"
            self._on_change()

    def accept(self, answer: str) -> None:
        async def apply() -> None:
            try:
                await self._peer.setRemoteDescription(plain(type="answer", sdp=answer))
            except JsException:
                self._give_up()

        self.state = "linking"
        window.setTimeout(create_once_callable(self._give_up), _CONNECT_TIMEOUT_MS)
        later(apply())

    def _give_up(self) -> None:
        if not self._has_opened:
            self.close()
            self._on_change()

    def _update_state(self, _event: object) -> None:
        peer = self._peer
        if self._is_closed:
            return
        if self._channel.readyState == "open" and peer.connectionState == "connected":
            self.state, self._has_opened = "open", True
        elif self._has_opened:
            self.state = "lost"
        elif peer.connectionState == "failed":
            # An answer that is not scanned for some minutes expires in this way.
            self.state = "failed"
        elif peer.iceGatheringState == "complete":
            self._gathered()
            return
        # This is called even if the state is the same, because `is_in_use` may have changed.
        self._on_change()

    def _received(self, event: Any) -> None:
        if not self._is_closed:
            self._on_message(event.data if isinstance(event.data, str) else "")
            self._on_change()

    def send(self, text: str) -> None:
        try:
            self._channel.send(text)
        except JsException:
            self.close()

    def close(self) -> None:
        self.state, self._is_closed = "lost" if self._has_opened else "failed", True
        self._peer.close()
