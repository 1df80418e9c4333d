"""The Qt editor. It sees only the public names of `emendo`, and has none of its own."""
