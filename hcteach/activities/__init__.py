"""Exploring, practising and flipping: an event comes in, and a scene goes out."""
