"""A module or package for each command, which is found by being here. `shared` is not one.

A study's package has its request in `__init__.py`, and beside it `study.py`, `result.py`,
`page.py` and `plots.py`. docs/extending.md has the recipe.
"""
