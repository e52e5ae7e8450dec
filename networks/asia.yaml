# A fictitious chest clinic. Shortness of breath may come from tuberculosis, lung cancer or bronchitis, and an X-ray
# cannot tell the first two apart. From S. L. Lauritzen and D. J. Spiegelhalter, "Local computations with probabilities
# on graphical structures and their application to expert systems" (1988). asia_cases.csv has some made-up patients.
#
#   P(Dyspnoea=yes) = 0.436     P(Tuberculosis=yes | Asia=yes, Dyspnoea=yes) = 0.088
name: Asia
variables:
  Asia:
    description: Has the patient been to Asia lately?
    states: [yes, no]
    table: [0.01, 0.99]
  Smoker:
    states: [yes, no]
    table: [0.5, 0.5]
  Tuberculosis:
    states: [yes, no]
    parents: [Asia]
    table:
      yes: [0.05, 0.95]
      no: [0.01, 0.99]
  Cancer:
    description: Has the patient lung cancer?
    states: [yes, no]
    parents: [Smoker]
    table:
      yes: [0.1, 0.9]
      no: [0.01, 0.99]
  Bronchitis:
    states: [yes, no]
    parents: [Smoker]
    table:
      yes: [0.6, 0.4]
      no: [0.3, 0.7]
  Either:
    description: Tuberculosis or lung cancer
    states: [yes, no]
    parents: [Tuberculosis, Cancer]
    default: [1, 0] # for every row that the table does not list
    table:
      no:
        no: [0, 1]
  XRay:
    description: Is the chest X-ray abnormal?
    states: [yes, no]
    parents: [Either]
    table:
      yes: [0.98, 0.02]
      no: [0.05, 0.95]
  Dyspnoea:
    description: Is the patient short of breath?
    states: [yes, no]
    parents: [Either, Bronchitis]
    table:
      yes:
        yes: [0.9, 0.1]
        no: [0.7, 0.3]
      no:
        yes: [0.8, 0.2]
        no: [0.1, 0.9]
