"""Tiles and grids as people name, type and print them."""
