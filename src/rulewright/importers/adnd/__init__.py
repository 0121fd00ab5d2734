"""AD&D and its clones: each format names a block's parts, and `block` makes them a draft."""
