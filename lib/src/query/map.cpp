#include "credence/map.hpp"

#include "query/analysis.hpp"
#include "query/solver.hpp"

namespace credence {
namespace {

/// Each target once; with none, every unobserved variable.
std::vector<VariableId> variables_to_assign(const detail::Context& context, const std::vector<std::string>& targets) {
  std::vector<VariableId> variables = detail::distinct_targets_or_all(context.network, targets);
  if (targets.empty()) std::erase_if(variables, [&](VariableId v) { return context.observed[v] != unobserved; });
  return variables;
}

}  // namespace

Explanations most_probable(const Network& network, const Evidence& evidence, const std::vector<std::string>& targets,
                           std::size_t count, const Options& options) {
  const detail::Context context = detail::resolve(network, evidence);
  Explanations result{network, variables_to_assign(context, targets)};
  auto [best, known] = detail::best_assignments(context, result.variables, count, detail::for_run(options, 0, 2));
  const detail::Wide total = known ? *known : detail::evidence_weight(context, detail::for_run(options, 1, 2));
  if (total.is_zero()) detail::throw_impossible(network, evidence, options);
  result.log10_evidence = detail::log10_of_evidence(total, context);

  const bool certain = best.size() == 1 && (count > 1 || result.variables.empty());
  result.best.reserve(best.size());
  for (detail::Assignment& assignment : best) {
    result.best.push_back({std::move(assignment.states), detail::share_of(certain ? total : assignment.weight, total)});
  }
  return result;
}

}  // namespace credence
