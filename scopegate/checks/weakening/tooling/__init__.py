"""CI files, task runners and the settings of tools, before and after."""
