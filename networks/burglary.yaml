# An alarm goes off for burglars and sometimes for earthquakes, and two neighbours may call when they hear it. The two
# causes are independent until there is news of the alarm; then each explains the other away.
# Judea Pearl's story, with the numbers of S. Russell and P. Norvig, Artificial Intelligence: A Modern Approach.
#
#   P(Burglary=yes | John=yes, Mary=yes) = 0.284
name: Burglary
variables:
  Burglary:
    states: [yes, no]
    table: [0.001, 0.999]
  Earthquake:
    states: [yes, no]
    table: [0.002, 0.998]
  Alarm:
    description: Does the alarm ring?
    states: [yes, no]
    parents: [Burglary, Earthquake]
    table: # one level for each parent: Burglary, then Earthquake
      yes:
        yes: [0.95, 0.05]
        no: [0.94, 0.06]
      no:
        yes: [0.29, 0.71]
        no: [0.001, 0.999]
  John:
    description: Does John call?
    states: [yes, no]
    parents: [Alarm]
    table:
      yes: [0.9, 0.1]
      no: [0.05, 0.95]
  Mary:
    description: Does Mary call?
    states: [yes, no]
    parents: [Alarm]
    table:
      yes: [0.7, 0.3]
      no: [0.01, 0.99]
