"""Turns posts and private messages into votes and orders."""
