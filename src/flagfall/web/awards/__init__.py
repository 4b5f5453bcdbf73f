"""The pictures of cups and badges."""
