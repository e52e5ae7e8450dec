// bench_analysis NETWORK CASES.csv prints, for each case, the seconds that each analysis and its yardstick take.

#include <algorithm>
#include <ctime>
#include <iostream>
#include <random>

#include "credence/case_file.hpp"
#include "credence/explain.hpp"
#include "credence/io.hpp"
#include "credence/map.hpp"
#include "credence/sensitivity.hpp"
#include "credence/suggest.hpp"
#include "query/analysis.hpp"

namespace {

using namespace credence;

/// The least processor time of as many runs as fit in a fiftieth of a second, and two at least.
double seconds_of(const std::function<void()>& work) {
  const auto now = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
  const double first = now();
  double least = HUGE_VAL;
  for (int runs = 0; runs < 2 || now() - first < 0.02; ++runs) {
    const double start = now();
    work();
    least = std::min(least, now() - start);
  }
  return least;
}

void time_case(const Network& network, const Evidence& evidence, VariableId v) {
  const Options one{.threads = 1};
  const std::vector<double> belief = posterior(network, evidence, {network[v].name}).marginals[0].probabilities;
  const Target event{v, static_cast<StateId>(std::ranges::max_element(belief) - belief.begin())};
  // Forward and backward over the tables that the target and the evidence depend on, with no zero pruned.
  detail::Context unpruned = detail::resolve(network, evidence);
  unpruned.likelihoods.push_back({v, std::vector<double>(belief.size(), 1)});

  std::cout << seconds_of([&] { posterior(network, evidence, {}, one); }) << ' '
            << seconds_of([&] { most_probable(network, evidence, {}, 1, one); }) << ' '
            << seconds_of([&] { derivatives(unpruned, one); }) << ' '
            << seconds_of([&] { sensitivity(network, event, evidence, {}, one); }) << ' '
            << seconds_of([&] { suggest(network, {v}, evidence, {}, network.size(), one); }) /
                   static_cast<double>(belief.size())
            << ' ' << seconds_of([&] { explain(network, event, evidence, network.size(), one); }) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: bench_analysis NETWORK CASES.csv\n";
    return 2;
  }
  const Network network = load(argv[1]);
  const Cases cases = CaseReader(network, argv[2]).read_all();
  std::mt19937 random(1);
  for (std::size_t row = 0; row < cases.rows; ++row) {
    Evidence evidence;
    std::vector<VariableId> open;
    for (std::size_t column = 0; column < cases.columns.size(); ++column) {
      const Variable& variable = network[cases.columns[column]];
      if (const StateId state = cases.row(row)[column]; state != unobserved) {
        evidence.observe(variable.name, variable.states[state]);
      } else {
        open.push_back(cases.columns[column]);
      }
    }
    time_case(network, evidence, open.at(random() % open.size()));
  }
}
