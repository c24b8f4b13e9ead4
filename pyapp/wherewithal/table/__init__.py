"""What lies on the table: characters, the party, their logs, and how they are kept."""
