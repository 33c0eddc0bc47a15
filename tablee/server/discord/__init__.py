"""Posts what the whole table can see to a Discord channel."""
