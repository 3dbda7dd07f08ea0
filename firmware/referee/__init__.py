"""The one owner of the game: commands in, and actions and views out.

Clients use `referee.Referee`, and the values in `actors`, `commands`, `actions`, `views`, `news`,
`refusals` and `faults`. The other modules are its insides, and an import contract keeps them so.
"""
