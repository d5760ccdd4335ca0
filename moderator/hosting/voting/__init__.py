"""Votes: reading, confirming, overruling and counting them."""
