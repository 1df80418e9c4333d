"""Align the words of two drafts, and say what changed."""
