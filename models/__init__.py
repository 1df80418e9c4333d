"""The trained weights, and the recipe that makes them."""
