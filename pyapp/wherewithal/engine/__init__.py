"""The game-independent core: commands, the reducer, patches, logs and visibility."""
