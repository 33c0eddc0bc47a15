"""Commands, the gate that they pass, and what each seat may see."""
