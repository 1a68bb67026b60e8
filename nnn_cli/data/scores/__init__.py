"""Reading a table of scores, from a spreadsheet or as a paper prints it."""
