"""The forms for options and controls that have fields."""
