"""Rest, treatment and Deprivation."""
