"""What happens in which order. Only this package talks to servers: screens draw, and send wishes up."""
