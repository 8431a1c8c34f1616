"""The learned evaluation: what it sees (`features`), the network, its file, and its ranking of placements."""
