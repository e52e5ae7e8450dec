# A student's grade depends on intelligence and on the course, and the professor's letter on the grade alone.
# From D. Koller and N. Friedman, Probabilistic Graphical Models (2009).
#
#   P(Letter=strong) = 0.502     P(Intelligence=high | Grade=C) = 0.079, and 0.578 once SAT=high as well
name: Student
variables:
  Difficulty:
    states: [easy, hard]
    table: [0.6, 0.4]
  Intelligence:
    states: [low, high]
    table: [0.7, 0.3]
  Grade:
    states: [A, B, C]
    parents: [Intelligence, Difficulty]
    table:
      low:
        easy: [0.3, 0.4, 0.3]
        hard: [0.05, 0.25, 0.7]
      high:
        easy: [0.9, 0.08, 0.02]
        hard: [0.5, 0.3, 0.2]
  SAT:
    states: [low, high]
    parents: [Intelligence]
    table:
      low: [0.95, 0.05]
      high: [0.2, 0.8]
  Letter:
    states: [weak, strong]
    parents: [Grade]
    table:
      A: [0.1, 0.9]
      B: [0.4, 0.6]
      C: [0.99, 0.01]
