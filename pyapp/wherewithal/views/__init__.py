"""State in, HTML out. Nothing here touches the browser, and no rule is written here."""
