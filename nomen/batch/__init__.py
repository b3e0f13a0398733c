"""`nomen tag` at any scale: inputs are cut into pieces, tagged here, in a pool or on a cluster, and put together.

The pieces are the same however many workers there are, and so are the bytes that come out.
"""
