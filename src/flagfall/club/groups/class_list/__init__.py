"""Reading the names out of a class list, as schools save and paste them. Nothing else in it is kept."""
