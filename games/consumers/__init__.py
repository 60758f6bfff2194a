"""Sockets: parse, call, reply."""
