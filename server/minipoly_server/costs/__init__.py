"""One rule for cost: whatever a visitor causes is bounded, and charged to their address's account."""
