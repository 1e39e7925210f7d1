"""What a test claims, found by following its code. The code under test is never read: its results stay unknown."""
