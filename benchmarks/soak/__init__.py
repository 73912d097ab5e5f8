"""Long runs with faults, counted at the server. From the checkout: python -m benchmarks.soak --help"""
