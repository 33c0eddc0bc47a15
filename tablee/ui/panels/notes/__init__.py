"""Notes, as any page may draw them: their text, their sharing, and the handout in front of a seat."""
