"""The combat page."""
