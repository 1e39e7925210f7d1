"""The real App at work on a small shop, against the stand-in for GitHub."""
