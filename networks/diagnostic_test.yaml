# A good test for a rare disease still gives mostly false alarms. The mammography problem of D. M. Eddy (1982), with the
# numbers of G. Gigerenzer and U. Hoffrage, "How to improve Bayesian reasoning without instruction" (1995).
#
#   P(Disease=present | Test=positive) = 0.078
name: Diagnostic test
variables:
  Disease:
    states: [present, absent]
    table: [0.01, 0.99] # the base rate
  Test:
    states: [positive, negative]
    parents: [Disease]
    table:
      present: [0.8, 0.2] # sensitivity 80%
      absent: [0.096, 0.904] # specificity 90.4%
