"""The table in the browser: `belote-sim play`.

The server owns the game. `sitting` changes it, `keeping` stores it, and `picture` is all that the
page learns of a deal. `bots` asks the engine, and `coach` the commands that give advice. The page
in `static/` only draws: it knows no rule.
"""
