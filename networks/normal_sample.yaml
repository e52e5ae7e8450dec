name: Normal sample
description: Five measurements from a normal distribution whose mean and precision are both unknown.
variables:
  mu:
    description: The mean
    bins: {from: -10, to: 10, count: 100}
    distribution: normal(0, 2)
  tau:
    description: The precision, which is 1 / variance
    bins: {from: 0, to: 6, count: 60}
    distribution: gamma(3, 3)
  # A low precision spreads a measurement beyond any bins, so the outer two take the tails.
  # A measurement in any other bin has its exact likelihood.
  y1:
    parents: [mu, tau]
    bins: {from: -5.05, to: 5.05, count: 101}
    distribution: normal(mu, 1 / sqrt(tau)) censored
  y2:
    parents: [mu, tau]
    bins: {from: -5.05, to: 5.05, count: 101}
    distribution: normal(mu, 1 / sqrt(tau)) censored
  y3:
    parents: [mu, tau]
    bins: {from: -5.05, to: 5.05, count: 101}
    distribution: normal(mu, 1 / sqrt(tau)) censored
  y4:
    parents: [mu, tau]
    bins: {from: -5.05, to: 5.05, count: 101}
    distribution: normal(mu, 1 / sqrt(tau)) censored
  y5:
    parents: [mu, tau]
    bins: {from: -5.05, to: 5.05, count: 101}
    distribution: normal(mu, 1 / sqrt(tau)) censored
