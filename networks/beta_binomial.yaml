name: Beta-binomial coin
description: How biased is a coin, given the number of heads in ten tosses?
variables:
  theta:
    description: The coin's chance of heads, believed to be near one half
    bins: {from: 0, to: 1, count: 500}
    distribution: beta(4, 4)
  heads:
    description: Heads in ten tosses
    parents: [theta]
    distribution: binomial(10, theta)
  next:
    description: One more toss
    states: [heads, tails]
    parents: [theta]
    distribution: bernoulli(theta)
