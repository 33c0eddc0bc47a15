"""The workbench, where an author compares two versions of the rules."""
