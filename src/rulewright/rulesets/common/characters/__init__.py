"""Classes, weapons and armor, and the stats that follow from them."""
