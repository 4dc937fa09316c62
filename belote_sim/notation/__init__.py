"""What people write: cards, seats, rules, counts, records, and the files that hold them."""
