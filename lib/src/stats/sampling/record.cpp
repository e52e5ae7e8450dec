#include "stats/sampling/record.hpp"

#include <algorithm>
#include <numeric>

#include "query/solver.hpp"

namespace credence::detail {
namespace {

constexpr std::size_t half_chain = Record::batches_per_chain / 2;

double sum_of(std::span<const double> numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

/// The variance of the sum of residuals that are correlated within each chain: Geyer's (1992) initial monotone
/// sequence. They are centred on the mean of all chains, so chains that disagree count as correlation.
double variance_of_sum(std::span<const double> residuals) {
  constexpr std::size_t length = Record::batches_per_chain;
  const auto covariance = [&](std::size_t lag) {
    double sum = 0;
    for (std::size_t chain = 0; chain < residuals.size(); chain += length) {
      for (std::size_t i = chain + lag; i < chain + length; ++i) sum += residuals[i] * residuals[i - lag];
    }
    return sum;
  };
  const double alone = covariance(0);
  double variance = -alone, last = std::numeric_limits<double>::infinity();
  for (std::size_t lag = 0; lag < length; lag += 2) {
    last = std::min(last, covariance(lag) + covariance(lag + 1));
    if (last <= 0) break;
    variance += 2 * last;
  }
  return std::max(variance, alone);
}

}  // namespace

Record::Record(const Network& network, std::vector<VariableId> variables, std::size_t chains,
               std::size_t draws_per_batch)
    : network_(network),
      variables_(std::move(variables)),
      starts_(row_layout(network, variables_)),
      draws_per_batch_(draws_per_batch),
      batches_(chains * batches_per_chain) {
  for (Batch& batch : batches_) batch.counts.resize(starts_.back());
}

void Record::Batch::rescale(std::int64_t to) {
  const double factor = Wide(1, exponent - to).value();
  exponent = to;
  weight *= factor;
  squares *= factor * factor;
  for (double& count : counts) count *= factor;
}

void Record::add(std::size_t batch, const StateId* states, Wide weight) {
  if (weight.is_zero()) return;
  Batch& sums = batches_[batch];
  if (weight.exponent() > sums.exponent) sums.rescale(weight.exponent());
  const double share = Wide(weight.mantissa(), weight.exponent() - sums.exponent).value();
  sums.weight += share;
  sums.squares += share * share;
  for (std::size_t i = 0; i < variables_.size(); ++i) sums.counts[starts_[i] + states[variables_[i]]] += share;
}

bool Record::finish() {
  exponent_ = std::ranges::max_element(batches_, {}, &Batch::exponent)->exponent;
  double squares = 0;
  for (Batch& batch : batches_) {
    batch.rescale(exponent_);
    total_ += batch.weight;
    squares += batch.squares;
  }
  if (total_ > 0) balanced_draws_ = total_ * total_ / squares;
  return total_ > 0;
}

Record::Series Record::series(std::size_t index, std::span<const double> values) const {
  Series sums;
  for (const Batch& batch : batches_) {
    sums.push_back(std::inner_product(values.begin(), values.end(), &batch.counts[starts_[index]], 0.0));
  }
  return sums;
}

/// R-hat is that of Gelman et al. (2013), on half chains.
Precision Record::assess(const Series& sums, const Series& squares) const {
  const double mean = sum_of(sums) / total_, variance = sum_of(squares) / total_ - mean * mean;
  if (variance <= 1e-12 * mean * mean) return {};
  Series residuals(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) residuals[i] = (sums[i] - mean * batches_[i].weight) / total_;
  double between = 0;
  for (std::size_t first = 0; first < sums.size(); first += half_chain) {
    double weight = 0;
    for (std::size_t i = first; i < first + half_chain; ++i) weight += batches_[i].weight / total_;
    if (weight > 0) between += std::pow(sum_of(std::span(residuals).subspan(first, half_chain)), 2) / weight;
  }
  const double halves = static_cast<double>(sums.size()) / half_chain, within = variance - between;
  const double ratio =
      within > 1e-12 * variance ? between * halves / (halves - 1) / within : std::numeric_limits<double>::infinity();
  const double squared_error = std::max(variance_of_sum(residuals), variance / draws());
  return {std::sqrt(squared_error), variance / squared_error, std::sqrt(1 + ratio)};
}

std::vector<std::vector<double>> Record::traces(const Series& sums) const {
  std::vector<std::vector<double>> found(batches_.size() / batches_per_chain);
  for (std::size_t i = 0; i < sums.size(); ++i) found[i / batches_per_chain].push_back(sums[i] / batches_[i].weight);
  return found;
}

Record::Summary Record::summarise(std::size_t index) const {
  Summary summary{.probabilities = {}, .diagnosis = {}, .effective_draws = balanced_draws_};
  const auto judged = [&](const Precision& precision) {
    summary.r_hat = std::max(summary.r_hat, precision.r_hat.value_or(1));
    summary.effective_draws = std::min(summary.effective_draws, precision.effective_draws.value_or(draws()));
    return precision;
  };
  Approximation::Diagnosis& diagnosis = summary.diagnosis;
  const Variable& variable = network_[variables_[index]];
  Series state(batches_.size()), so_far(batches_.size()), traced;
  double widest = -1;
  for (std::size_t s = 0; s < variable.states.size(); ++s) {
    for (std::size_t i = 0; i < state.size(); ++i) so_far[i] += state[i] = batches_[i].counts[starts_[index] + s];
    summary.probabilities.push_back(std::min(1.0, sum_of(state) / total_));
    diagnosis.states.push_back(judged(assess(state, state)));
    if (s > 0 && s + 2 < variable.states.size()) judged(assess(so_far, so_far));
    if (diagnosis.states.back().error <= widest * (1 + 1e-9)) continue;
    widest = diagnosis.states.back().error;
    diagnosis.traced = static_cast<StateId>(s);
    traced = state;
  }
  if (std::vector<double> values = state_values(variable); !values.empty()) {
    traced = series(index, values);
    diagnosis.traced = unobserved;
    const double mean = sum_of(traced) / total_;
    for (double& value : values) value -= mean;
    const Series centred = series(index, values);
    for (double& value : values) value *= value;
    diagnosis.mean = judged(assess(centred, series(index, values)));
  }
  diagnosis.traces = traces(traced);
  return summary;
}

}  // namespace credence::detail
