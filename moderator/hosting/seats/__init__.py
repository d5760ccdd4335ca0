"""Who plays: sign-ups, the deal, substitutes and renamed accounts."""
