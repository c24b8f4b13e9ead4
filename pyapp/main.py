"""What PyScript runs."""

from wherewithal.browser.page import start

start()
