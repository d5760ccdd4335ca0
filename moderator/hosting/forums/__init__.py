"""The forums that a home knows: their settings, secrets and checks."""
