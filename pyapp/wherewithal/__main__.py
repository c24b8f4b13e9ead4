"""`python -m wherewithal`."""

from wherewithal.cli import main

raise SystemExit(main())
