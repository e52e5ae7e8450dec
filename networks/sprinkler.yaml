# The grass is wet: was it the sprinkler or the rain? Clouds bear on both, so the graph has a loop. Seeing the sprinkler
# on (--given) tells of the clouds; turning it on (--do) does not.
# The numbers of S. Russell and P. Norvig, Artificial Intelligence: A Modern Approach.
#
#   P(Sprinkler=on | Grass=wet) = 0.430     P(Rain=yes | Grass=wet) = 0.708
name: Sprinkler
variables:
  Cloudy:
    states: [yes, no]
    table: [0.5, 0.5]
  Sprinkler:
    states: [on, off]
    parents: [Cloudy]
    table:
      yes: [0.1, 0.9]
      no: [0.5, 0.5]
  Rain:
    states: [yes, no]
    parents: [Cloudy]
    table:
      yes: [0.8, 0.2]
      no: [0.2, 0.8]
  Grass:
    states: [wet, dry]
    parents: [Sprinkler, Rain]
    table:
      on:
        yes: [0.99, 0.01]
        no: [0.9, 0.1]
      off:
        yes: [0.9, 0.1]
        no: [0, 1]
