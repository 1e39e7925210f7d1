"""Put files back as they were, in a way that can always be undone."""
