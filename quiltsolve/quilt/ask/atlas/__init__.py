"""Every achievement in every reading, alone and in combination."""
