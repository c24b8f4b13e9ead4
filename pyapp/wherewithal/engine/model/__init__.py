"""What the engine works on: characters, campaigns, parties and the table that holds them."""
