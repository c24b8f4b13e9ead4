"""A live link with no network. What is sent waits in `inbox` until a test delivers it."""

from itertools import count
from weakref import WeakValueDictionary

_names = map("channel {}".format, count())
_channels = WeakValueDictionary()


class FakeChannel:
    def __init__(self, offer, heard):
        self.state, self.description, self.heard = "ready", next(_names), heard
        self.other, self.inbox = None, []
        _channels[self.description] = self

    def accept(self, answer):
        self.state = "failed"
        if other := _channels.get(answer):
            self.other, other.other = other, self
            self.state = other.state = "open"

    def send(self, text):
        self.other.inbox.append(text)

    def close(self):
        for end in filter(None, (self, self.other)):
            end.state, end.inbox = "lost" if self.other else "failed", []
