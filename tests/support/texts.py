"""Any text, with many of the words that parsers know."""

from hypothesis import strategies as st

WORDS = [
    *"+:=,.- _e019kJH♥\0",
    "..",
    "points",
    "random",
    "threshold",
    "salt",
    "classic",
    "tie",
    "rules.",
    "target",
    "1e99",
    "nan",
]
scraps = st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=9).map("".join)
