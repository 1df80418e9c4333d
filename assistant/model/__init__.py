"""The two networks and what surrounds them. Nothing here is public."""
