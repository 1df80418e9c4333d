"""Dictionaries propose; context ranks."""
