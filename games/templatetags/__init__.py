"""Filters and tags that pages share."""
