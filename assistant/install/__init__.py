"""Turns the base models and our adapters into int8 models on this computer."""
