"""What PyScript runs."""

import gc

# Almost everything allocated at start-up stays alive, so collecting it is wasted time.
gc.disable()

from wherewithal.browser.page import start  # noqa: E402

start()
gc.freeze()
gc.enable()
