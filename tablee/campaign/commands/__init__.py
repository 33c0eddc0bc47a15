"""What a seat can ask of the gate."""
