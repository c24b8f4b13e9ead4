"""The page on which an author sets a widget up and copies its snippet."""
