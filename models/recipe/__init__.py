"""Training and scoring. Needs the `train` extra; the product never imports it."""
