"""What the client keeps on disk: seats and records."""
