name: Recovery without an effect
description: A rival to recovery.yaml, in which the drug does nothing.
variables:
  Severity:
    states: [mild, severe]
    counts: [2, 2]
  Drug:
    states: [yes, no]
    parents: [Severity]
    counts:
      mild: [1, 2]
      severe: [2, 1]
  Recovery:
    states: [yes, no]
    parents: [Severity]
    counts:
      mild: [3, 1]
      severe: [2, 2]
