// bench_prepared NETWORK CASES.csv prints the seconds per case of a prepared query for all posteriors.

#include "credence/prepared.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "credence/case_file.hpp"
#include "credence/io.hpp"

int main(int argc, char** argv) {
  using namespace credence;
  if (argc != 3) {
    std::cerr << "usage: bench_prepared NETWORK CASES.csv\n";
    return 2;
  }
  const Network network = load(argv[1]);
  const Cases cases = CaseReader(network, argv[2]).read_all();
  std::vector<std::string> inputs;
  for (const VariableId v : cases.columns) inputs.push_back(network[v].name);
  PreparedQuery::Workspace workspace(PreparedQuery(network, inputs));

  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int repeat = 0; repeat < 20; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t row = 0; row < cases.rows; ++row) workspace.answer(cases.row(row));
    best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << best.count() / static_cast<double>(cases.rows) << '\n';
}
