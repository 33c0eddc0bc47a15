"""Facts and refusals put into words, in each language."""
