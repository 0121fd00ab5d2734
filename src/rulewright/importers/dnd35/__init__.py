"""3.5 stat blocks: each format names a block's parts, and `block` makes them a draft."""
