"""What needs a human, and the digest that tells the hosts of it."""
