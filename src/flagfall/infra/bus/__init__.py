"""Commands and events between rooms, services and pages."""
