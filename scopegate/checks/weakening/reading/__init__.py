"""From the text of a test file to its tests, their switches and their assertions."""
