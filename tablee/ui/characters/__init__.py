"""The characters page: creation and sheets."""
