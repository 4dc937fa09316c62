"""The plug-in contract: views, decorators, loading files, and finding strategies by name."""
