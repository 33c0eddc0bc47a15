"""The editor of a declared game. Its forms follow the models, and its words are in `game_editor.toml`."""
