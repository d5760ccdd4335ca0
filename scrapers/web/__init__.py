"""What the adapters that browse a forum as a member share. Each module is one layer."""
