"""What each command's result says, as a `Page`."""

from importlib import import_module

from belote_sim.render.page import Page, Summary, Tables


def page_of(summary: Summary, tables: Tables) -> Page:
    """Each command has a module of its name here."""
    name = summary["command"].replace("-", "_")
    page: Page = import_module(f"{__name__}.{name}").page(summary, tables)
    return page
