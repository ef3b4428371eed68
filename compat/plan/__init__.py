"""Resolves a mapping into typed queries that know no dialect."""
