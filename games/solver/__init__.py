"""Search, advice and review. Pure functions over plain values; knows only the engine."""
