"""Variables, factors and models, and the arithmetic behind them."""
