"""What the App and the Action share: reading a pull request from GitHub, and answering it."""
