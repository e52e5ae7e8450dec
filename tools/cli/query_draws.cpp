#include "query_draws.hpp"

#include <fmt/core.h>

#include <cmath>

#include "credence/approximate.hpp"
#include "credence/intervals.hpp"
#include "display.hpp"
#include "inputs.hpp"

namespace credence::cli {
namespace {

constexpr Parameter draws_option{"--draws", "N", "Draws for --interval (default: 10000), or per chain (5000)"};
constexpr Parameter chains_option{"--chains", "N", "Chains to run and compare; default: 8"};
constexpr Parameter warm_up_option{"--warm-up", "N", "Gibbs sweeps to discard first; default: a fifth of the draws"};
constexpr Parameter single_site_flag{.name = "--single-site", .help = "Gibbs updates one variable at a time"};
constexpr Parameter trace_option{"--trace", "FILE", "Write a trace plot, as SVG"};

void show_intervals(Output& output, const Question& question, const CredibleIntervals& answer) {
  show_posterior(output, question, answer.posterior,
                 {{{"low", Column::Kind::probability}, [&](auto i, auto s) { return answer.ranges[i][s].low; }},
                  {{"high", Column::Kind::probability}, [&](auto i, auto s) { return answer.ranges[i][s].high; }}},
                 false);
  output.say();
  output.say(fmt::format("Low to high is a central {:.6g}% credible interval, from {} draws of the tables (seed {}).",
                         100 * answer.level, answer.draws, answer.seed));
  if (answer.approximate_counts) output.say("Some counts were learned from incomplete cases, and are approximate.");
}

ChainOptions read_chain_options(const Arguments& arguments) {
  ChainOptions chains{.seed = read_seed(arguments), .single_site = arguments.has(single_site_flag)};
  chains.chains = arguments.count(chains_option, chains.chains, 4);
  chains.draws = arguments.count(draws_option, chains.draws, 1);
  if (arguments.has(warm_up_option)) chains.warm_up = arguments.count(warm_up_option);
  if (arguments.text(method_option) == "gibbs") return chains;
  for (const Parameter& option : {warm_up_option, single_site_flag}) {
    if (arguments.has(option)) throw UsageError(fmt::format("{} needs --method gibbs", option.name));
  }
  chains.method = ChainOptions::Method::weighting;
  return chains;
}

Cell rounded(std::optional<double> number, double unit) {
  return number ? Cell(std::round(*number / unit) * unit) : Cell();
}

void say_means(Output& output, const Approximation& answer) {
  for (std::size_t i = 0; i < answer.diagnoses.size(); ++i) {
    const Variable& variable = answer.posterior.marginals[i].variable();
    const std::optional<Precision>& mean = answer.diagnoses[i].mean;
    if (!mean || !mean->r_hat || variable.states.size() <= 2) continue;
    output.say(fmt::format("The mean of {} has a Monte Carlo error of {:.2g} ({:.0f} effective draws, R-hat {:.3f}).",
                           variable.name, mean->error, *mean->effective_draws, *mean->r_hat));
  }
}

void show_approximation(Output& output, const Question& question, const Approximation& answer) {
  const ChainOptions& chains = answer.settings;
  const auto at = [&](std::size_t i, StateId s) -> const Precision& { return answer.diagnoses[i].states[s]; };
  show_posterior(output, question, answer.posterior,
                 {{{"error", Column::Kind::probability}, [&](auto i, auto s) { return at(i, s).error; }},
                  {{"effective_draws", Column::Kind::number},
                   [&](auto i, auto s) { return rounded(at(i, s).effective_draws, 1); }},
                  {{"r_hat", Column::Kind::number}, [&](auto i, auto s) { return rounded(at(i, s).r_hat, 1e-3); }}},
                 true);
  output.say();
  const bool gibbs = chains.method == ChainOptions::Method::gibbs;
  output.say(
      fmt::format("Approximate: {}, {} chains of {} draws (seed {}). The error is one Monte Carlo standard error.",
                  gibbs ? "Gibbs sampling" : "likelihood weighting", chains.chains, chains.draws, chains.seed));
  output.say(fmt::format("Over all variables drawn, R-hat is at most {:.3f}, with at least {:.0f} effective draws.",
                         answer.largest_r_hat, answer.least_effective_draws));
  say_means(output, answer);
}

}  // namespace

Parameters interval_settings() { return {draws_option, seed_option}; }

void answer_intervals(const Question& question, const Arguments& arguments) {
  const double level = arguments.number(interval_option);
  if (level <= 0 || level >= 1) arguments.reject(interval_option, "a share between 0 and 1, such as 0.95");
  const CredibleIntervals answer =
      credible_intervals(question.network, question.evidence, question.variables(),
                         {level, arguments.count(draws_option, 0, 1), read_seed(arguments)}, question.options);
  write_answer(
      arguments, [&] { return to_json(answer); }, [&](Output& output) { show_intervals(output, question, answer); });
}

Parameters method_settings() {
  return {draws_option, seed_option, chains_option, warm_up_option, single_site_flag, trace_option};
}

void answer_approximately(const Question& question, const Arguments& arguments) {
  const ChainOptions chains = read_chain_options(arguments);
  std::optional<OutputFile> trace;
  if (arguments.has(trace_option)) trace.emplace(arguments.text(trace_option));
  const auto save_trace = [&](const std::string& svg) {
    trace->write(svg);
    trace->commit();
  };
  try {
    const Approximation answer =
        approximate_posterior(question.network, question.evidence, question.variables(), chains, question.options);
    if (trace) save_trace(trace_svg(answer));
    write_answer(
        arguments, [&] { return to_json(answer); },
        [&](Output& output) { show_approximation(output, question, answer); });
  } catch (const NotConverged& refusal) {
    if (trace) save_trace(refusal.trace_svg());
    throw;
  }
}

}  // namespace credence::cli
