"""Rewrites on request."""
