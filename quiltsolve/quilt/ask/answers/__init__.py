"""From a finding to an answer, with its reason and its picture."""
