"""Pages of words, tables and figures, for the terminal, HTML and Markdown. It knows no command."""
