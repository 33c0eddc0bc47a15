"""The stored types."""
