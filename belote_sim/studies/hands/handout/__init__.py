"""The club's page: one HTML file that bids a hand, above an index card and charts to print.

`page.html` lays it out. `picker.js` lets a player tap the cards, `bidder.js` counts them as the
`table` bidder does, and `answer.js` words its bid. Every sentence is in a language's TOML file.
"""
