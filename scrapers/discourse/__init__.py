"""Discourse, through its REST API."""
