"""The community's Fortunes, Hierarchy Diagram, Myths and Echoes."""
