"""The club's page: one HTML file that bids a hand, above an index card and charts to print.

`page.html` lays it out, with the cards and the picker of `render/static/`. `bidder.js` bids by the
run's model and counts by its index card, `answer.js` words that, and `main.js` joins them.
"""
