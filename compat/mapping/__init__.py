"""Reads the user's files into strict models that remember where each text came from."""
