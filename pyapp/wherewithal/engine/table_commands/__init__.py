"""The commands that belong to no game. Each takes a whole `Table`."""
