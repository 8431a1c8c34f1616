"""A plain picture of a quilt, as text and as SVG."""
