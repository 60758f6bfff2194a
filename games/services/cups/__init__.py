"""The weekly cup: dealing it, and what follows its close."""
