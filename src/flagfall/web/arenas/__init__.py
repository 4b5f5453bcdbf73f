"""An arena's pages, forms and routes."""
