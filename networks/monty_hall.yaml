# A prize is behind one of three doors. You choose one; the host, who knows where the prize is, opens another that is
# empty, at random if he has the choice. Should you switch? Posed by Steve Selvin in The American Statistician (1975).
#
#   P(Prize=B | Choice=A, Opened=C) = 2/3
name: Monty Hall
variables:
  Prize:
    states: [A, B, C]
    table: [1/3, 1/3, 1/3]
  Choice:
    states: [A, B, C]
    table: [1/3, 1/3, 1/3]
  Opened:
    description: The door that the host opens
    states: [A, B, C]
    parents: [Prize, Choice]
    table:
      A:
        A: [0, 1/2, 1/2]
        B: [0, 0, 1]
        C: [0, 1, 0]
      B:
        A: [0, 0, 1]
        B: [1/2, 0, 1/2]
        C: [1, 0, 0]
      C:
        A: [0, 1, 0]
        B: [1, 0, 0]
        C: [1/2, 1/2, 0]
