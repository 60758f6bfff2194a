"""Pages and JSON routes: parse, call, render."""
