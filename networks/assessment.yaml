# A hidden skill and five test items, from easy to hard, which are independent once the skill is known. An item of
# difficulty d is answered rightly with probability 1 / (1 + exp(d - Skill)), the Rasch model, here to four places.
# From R. G. Almond and others, Bayesian Networks in Educational Assessment (2015).
#
#   P(Item3=right) = 0.5     P(Skill=2 | all five right) = 0.556
name: Assessment
variables:
  Skill:
    states: [-2, -1, 0, 1, 2]
    table: [0.1, 0.2, 0.4, 0.2, 0.1]
  Item1:
    description: Difficulty -1.5
    states: [right, wrong]
    parents: [Skill]
    table:
      -2: [0.3775, 0.6225]
      -1: [0.6225, 0.3775]
      0: [0.8176, 0.1824]
      1: [0.9241, 0.0759]
      2: [0.9707, 0.0293]
  Item2:
    description: Difficulty -0.75
    states: [right, wrong]
    parents: [Skill]
    table:
      -2: [0.2227, 0.7773]
      -1: [0.4378, 0.5622]
      0: [0.6792, 0.3208]
      1: [0.8520, 0.1480]
      2: [0.9399, 0.0601]
  Item3:
    description: Difficulty 0
    states: [right, wrong]
    parents: [Skill]
    table:
      -2: [0.1192, 0.8808]
      -1: [0.2689, 0.7311]
      0: [0.5000, 0.5000]
      1: [0.7311, 0.2689]
      2: [0.8808, 0.1192]
  Item4:
    description: Difficulty 0.75
    states: [right, wrong]
    parents: [Skill]
    table:
      -2: [0.0601, 0.9399]
      -1: [0.1480, 0.8520]
      0: [0.3208, 0.6792]
      1: [0.5622, 0.4378]
      2: [0.7773, 0.2227]
  Item5:
    description: Difficulty 1.5
    states: [right, wrong]
    parents: [Skill]
    table:
      -2: [0.0293, 0.9707]
      -1: [0.0759, 0.9241]
      0: [0.1824, 0.8176]
      1: [0.3775, 0.6225]
      2: [0.6225, 0.3775]
