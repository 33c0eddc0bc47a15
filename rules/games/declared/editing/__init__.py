"""Changes to a game file. They work on its plain tables, since a draft may hold any mistake."""
