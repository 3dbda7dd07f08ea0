"""The menus that buttons and phones share, made from the actions that the referee offers."""
