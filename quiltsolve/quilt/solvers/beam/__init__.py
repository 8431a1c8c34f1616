"""The sweep: a beam search that lays pips across a narrow box. It finds quilts, and never rules one out."""
