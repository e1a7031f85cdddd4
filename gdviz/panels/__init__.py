"""One picture each. A panel makes its artists once and returns the function that sets them from a moment."""
