"""Rendering results for people and programs. Nothing here computes a result."""
