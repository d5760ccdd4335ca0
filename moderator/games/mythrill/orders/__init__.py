"""Reads orders and votes as people type them, checks them, and spells them back."""
