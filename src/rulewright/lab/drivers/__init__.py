"""The loops of exact odds and simulation. All of it is compiled."""
