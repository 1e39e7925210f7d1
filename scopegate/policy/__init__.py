"""What people write for the gate: the policy, scope declarations and contexts."""
