"""Messages in, public states out. A seed or a board leaves the server only through here."""
