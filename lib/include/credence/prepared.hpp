#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "credence/network.hpp"
#include "credence/options.hpp"

namespace credence {

/// A question planned once and answered case after case. Immutable: threads share it and keep a Workspace each.
///
///     PreparedQuery query(net, {"Watson"}, {"Ice"});
///     PreparedQuery::Workspace workspace(query);
///     const StateId watson[] = {net.state(net.id("Watson"), "yes")};
///     double ice = workspace.answer(watson).probabilities[0];
class PreparedQuery {
 public:
  /// `inputs` are the variables that a case may observe. No target means every variable.
  PreparedQuery(const Network& network, const std::vector<std::string>& inputs,
                const std::vector<std::string>& targets = {}, const Options& options = {});

  const std::vector<VariableId>& inputs() const;
  const std::vector<VariableId>& targets() const;

  struct Answer {
    /// Each state of each target, in order; all 0 for an impossible case. Valid until the workspace's next answer.
    std::span<const double> probabilities;
    /// Minus infinity for an impossible case.
    double log10_evidence;
  };

  /// All the memory that answering needs.
  class Workspace {
   public:
    explicit Workspace(const PreparedQuery& query);
    Workspace(Workspace&&) noexcept;
    Workspace& operator=(Workspace&&) noexcept;
    ~Workspace();

    /// One state, or `unobserved`, per input. Allocates nothing.
    Answer answer(std::span<const StateId> states);

   private:
    struct State;
    std::unique_ptr<State> state_;
  };

 private:
  struct Shared;
  std::shared_ptr<const Shared> shared_;
};

}  // namespace credence
