"""Results for people: terminal tables, plots, HTML and Markdown."""
