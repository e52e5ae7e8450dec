name: Item response
description: >-
  Two students answer three questions. The chance of a correct answer rises with the student's ability and falls with
  the question's difficulty, as in the Rasch model; all five are unknown.
variables:
  Ann:
    description: Ann's ability
    bins: {from: -4, to: 4, count: 80}
    distribution: normal(0, 1)
  Bob:
    description: Bob's ability
    bins: {from: -4, to: 4, count: 80}
    distribution: normal(0, 1)
  Q1:
    description: The difficulty of question 1, thought to be easy
    bins: {from: -5, to: 3, count: 80}
    distribution: normal(-1, 1)
  Q2:
    description: The difficulty of question 2, thought to be middling
    bins: {from: -4, to: 4, count: 80}
    distribution: normal(0, 1)
  Q3:
    description: The difficulty of question 3, thought to be hard
    bins: {from: -3, to: 5, count: 80}
    distribution: normal(1, 1)
  Ann_Q1:
    states: [correct, incorrect]
    parents: [Ann, Q1]
    distribution: bernoulli(logistic(Ann - Q1))
  Ann_Q2:
    states: [correct, incorrect]
    parents: [Ann, Q2]
    distribution: bernoulli(logistic(Ann - Q2))
  Ann_Q3:
    states: [correct, incorrect]
    parents: [Ann, Q3]
    distribution: bernoulli(logistic(Ann - Q3))
  Bob_Q1:
    states: [correct, incorrect]
    parents: [Bob, Q1]
    distribution: bernoulli(logistic(Bob - Q1))
  Bob_Q2:
    states: [correct, incorrect]
    parents: [Bob, Q2]
    distribution: bernoulli(logistic(Bob - Q2))
  Bob_Q3:
    states: [correct, incorrect]
    parents: [Bob, Q3]
    distribution: bernoulli(logistic(Bob - Q3))
