"""Plain pictures of Patchwork, as text and as SVG. Nothing here knows `Game`."""
