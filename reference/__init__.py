"""What the tests and the benchmarks both hold the product to: plain twins, peers and trials."""
