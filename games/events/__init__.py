"""What open pages hear of: within a process, and through Redis between processes."""
