"""The plug-in contract: decorators, loading files, and finding strategies by name."""
