"""Harm, healing and Dying. The name `harm` is taken by the command `kodranni.harm`."""
