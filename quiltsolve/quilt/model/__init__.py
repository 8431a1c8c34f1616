"""What a question is made of: tiles, readings, layouts, deals and goals."""
