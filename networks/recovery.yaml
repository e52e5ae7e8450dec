name: Recovery
description: >-
  Does a drug help? Severe cases get it more often, and recover less often. The counts are weak prior beliefs, and
  recovery_cases.csv has simulated cases to learn from.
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
    parents: [Severity, Drug]
    counts:
      mild: {yes: [3, 1], no: [3, 1]}
      severe: {yes: [2, 2], no: [2, 2]}
