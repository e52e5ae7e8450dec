#include "credence/prepared.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "credence/error.hpp"
#include "query/shared_plan.hpp"

namespace credence {

using namespace detail;

/// A case that observes every input has a plan of its own, which can be far cheaper than the one for any case.
struct PreparedQuery::Shared {
  Shared(const Network& source, const std::vector<std::string>& input_names,
         const std::vector<std::string>& target_names, Options limits)
      : network(source),
        inputs(source.ids(input_names)),
        targets(targets_or_all(source, target_names)),
        options(std::move(limits)) {
    survey(network, {.columns = inputs});
    for (const VariableId v : inputs) sizes.push_back(static_cast<StateId>(network[v].states.size()));
    complete = make_plan(Seen::always);
    try {
      partial = make_plan(Seen::sometimes);
    } catch (const TooCostly& refusal) {
      partial_refusal = fmt::format("for a case that leaves an input unobserved, {}", refusal.what());
    }
    options.threads = 1;
    options.progress = nullptr;
  }

  std::unique_ptr<SharedPlan> make_plan(Seen seen) const {
    constexpr double longest_planned_for = 1e9, most_cases = 1e4;  // nanoseconds of answering, and cases
    auto plan = std::make_unique<SharedPlan>(resolve(network, {}), inputs, std::vector(inputs.size(), seen), targets);
    Job job(options);
    plan->compile(std::clamp(longest_planned_for / plan->search(0, job), 1.0, most_cases), 1, job);
    plan->executable().wide(job);
    return plan;
  }

  Network network;
  std::vector<VariableId> inputs, targets;
  std::vector<StateId> sizes;
  Options options;
  std::unique_ptr<SharedPlan> complete, partial;
  std::string partial_refusal;
};

PreparedQuery::PreparedQuery(const Network& network, const std::vector<std::string>& inputs,
                             const std::vector<std::string>& targets, const Options& options)
    : shared_(std::make_shared<const Shared>(network, inputs, targets, options)) {}

const std::vector<VariableId>& PreparedQuery::inputs() const { return shared_->inputs; }
const std::vector<VariableId>& PreparedQuery::targets() const { return shared_->targets; }

struct PreparedQuery::Workspace::State {
  explicit State(std::shared_ptr<const Shared> shared)
      : query(std::move(shared)), job(query->options), posteriors(row_layout(query->network, query->targets).back()) {
    for (const SharedPlan* plan : {query->complete.get(), query->partial.get()}) {
      if (!plan) continue;
      worker.runner.reserve(plan->executable(), job);
      worker.tables.reserve(plan->reducer.tables.size());
    }
  }

  std::shared_ptr<const Shared> query;
  Job job;
  LaneWorker worker;
  std::vector<double> posteriors;
};

PreparedQuery::Workspace::Workspace(const PreparedQuery& query) : state_(std::make_unique<State>(query.shared_)) {}
PreparedQuery::Workspace::Workspace(Workspace&&) noexcept = default;
PreparedQuery::Workspace& PreparedQuery::Workspace::operator=(Workspace&&) noexcept = default;
PreparedQuery::Workspace::~Workspace() = default;

PreparedQuery::Answer PreparedQuery::Workspace::answer(std::span<const StateId> states) {
  const Shared& query = *state_->query;
  if (states.size() != query.inputs.size()) {
    throw InputError(
        fmt::format("the case has {} states; expected {}, one for each input", states.size(), query.inputs.size()));
  }
  bool complete = true;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i] < unobserved || states[i] >= query.sizes[i])
      throw_no_such_state(query.network, query.inputs[i], states[i]);
    complete &= states[i] != unobserved;
  }
  const SharedPlan* const plan = (complete ? query.complete : query.partial).get();
  if (!plan) throw TooCostly(query.partial_refusal);

  LaneWorker& worker = state_->worker;
  plan->bind(plan->reducer.tables, states.data(), 1, worker.tables);
  Answer answer{state_->posteriors, 0};
  plan->write(worker.runner.solve(plan->executable(), worker.tables, state_->job), states.data(), 1,
              state_->posteriors.data(), &answer.log10_evidence);
  return answer;
}

}  // namespace credence
