"""What compiled code is made of: the kernel decorators, their cache, bitboards and vector rows."""
