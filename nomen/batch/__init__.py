"""`nomen tag` at any scale: inputs are cut into portions, tagged here, in a pool or on a cluster, and put together.

The portions are the same however many workers there are, and so are the bytes that come out.
"""
