"""Say why a rule, a path or a finding stands as it does, with each line of the policy that applies."""
