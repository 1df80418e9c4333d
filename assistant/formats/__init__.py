"""Formats. Each says only which parts of a text are prose, and what stands in for the rest."""
