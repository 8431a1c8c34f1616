"""Pictures of both games, as text and as SVG."""
