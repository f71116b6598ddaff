"""One file for each thing that a person does. A handler calls the rules, and then a view."""
