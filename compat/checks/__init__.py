"""Checking a connector on fixtures, records, a catalog or a warehouse."""
