"""Building SVG and HTML, so that users' text always stays text."""
