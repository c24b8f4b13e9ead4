"""What surrounds a page: the app, its session, dialogs, the sidebar and the dice tray."""
