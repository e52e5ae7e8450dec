#include "estimate_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "display.hpp"

namespace credence::cli {
namespace {

using Kind = Column::Kind;

/// Three significant digits, and more where the spread is too small for those to show it.
std::string proportion(double x, const Belief& belief) {
  if (x == 0 || x == 1 || belief.variance <= 0) return fmt::format("{}", x);
  const double needed = 1 + std::ceil(std::log10(x / std::min(std::sqrt(belief.variance), 10 * (1 - x))));
  return fmt::format("{:#.{}g}", x, static_cast<int>(std::clamp(needed, 3.0, 16.0)));
}

std::string stretches(const std::vector<Interval>& intervals, const Belief& belief) {
  std::string text;
  for (const Interval& interval : intervals) {
    text += fmt::format("{}{} to {}", text.empty() ? "" : ", ", proportion(interval.low, belief),
                        proportion(interval.high, belief));
  }
  return text;
}

std::string ratio(double log10) {
  if (std::isinf(log10)) return log10 < 0 ? "0" : "infinitely many";
  if (log10 < -4 || log10 > 6) return format_probability(Probability{0, log10});
  return log10 >= 2 ? fmt::format("{:.0f}", std::pow(10, log10)) : fmt::format("{:.3g}", std::pow(10, log10));
}

/// A column per model.
Table overview(const Estimate& e) {
  std::vector<Column> columns{{""}};
  for (const ModelEstimate& model : e.models) columns.push_back({model.name});
  Table table(std::move(columns));
  const auto row = [&](const std::string& name, const std::function<Cell(const ModelEstimate&)>& cell) {
    std::vector<Cell> cells{name};
    for (const ModelEstimate& model : e.models) cells.push_back(cell(model));
    table.add(std::move(cells));
  };
  const auto posterior = [&](const std::string& name, Cell (*cell)(const Belief&)) {
    row(name, [&](const ModelEstimate& model) { return model.posterior ? cell(*model.posterior) : Cell(); });
  };
  const std::string level = fmt::format("{:.10g}%", 100 * e.options.level);
  row("prior", [](const ModelEstimate& m) { return m.prior.distribution; });
  posterior("posterior", [](const Belief& b) -> Cell { return b.distribution; });
  posterior("  mean", [](const Belief& b) -> Cell { return proportion(b.mean, b); });
  posterior("  sd", [](const Belief& b) -> Cell { return format_number(std::sqrt(b.variance)); });
  posterior("  median", [](const Belief& b) -> Cell { return proportion(b.median, b); });
  posterior("  mode", [](const Belief& b) { return b.mode ? Cell(proportion(*b.mode, b)) : Cell(); });
  posterior("  central " + level, [](const Belief& b) -> Cell { return stretches({b.interval}, b); });
  posterior("  highest-density " + level, [](const Belief& b) -> Cell { return stretches(b.highest_density, b); });
  if (const auto range = e.options.range) {
    const std::string name = fmt::format("P({} to {})", range->low, range->high);
    posterior("  " + name, [](const Belief& b) -> Cell { return *b.in_range; });
    row("prior " + name, [](const ModelEstimate& m) { return *m.prior.in_range; });
  }
  row("marginal likelihood", [](const ModelEstimate& m) { return m.marginal_likelihood; });
  if (e.models.size() > 1) {
    row("P(model)", [](const ModelEstimate& m) { return m.prior_probability; });
    row("P(model | data)", [](const ModelEstimate& m) { return m.posterior_probability; });
  }
  return table;
}

/// Each pair, the better model first. Of many models, only the best is compared with the others.
void say_bayes_factors(Output& output, const Estimate& e) {
  const auto best = std::ranges::max_element(e.models, {}, [](const auto& m) { return m.marginal_likelihood.log10; });
  output.say();
  output.say("Bayes factors: the data are");
  for (std::size_t a = 0; a < e.models.size(); ++a) {
    if (e.models.size() > 5 && &e.models[a] != &*best) continue;
    for (std::size_t b = 0; b < e.models.size(); ++b) {
      const double log10 = e.log10_bayes_factor(a, b);
      if (!(log10 > 0 || (log10 == 0 && a < b))) continue;
      output.say(
          fmt::format("  {} times as probable under {} as under {}", ratio(log10), e.models[a].name, e.models[b].name));
    }
  }
}

void say_savage_dickey(Output& output, const Estimate& e) {
  const double value = *e.options.test_value;
  output.say();
  output.say(fmt::format("Savage-Dickey ratio, the posterior over the prior density at {}:", value));
  for (const ModelEstimate& model : e.models) {
    if (const auto log10 = model.log10_savage_dickey) {
      output.say(fmt::format("  {}: {}; the data favour {} by a Bayes factor of {}", model.name, ratio(*log10),
                             *log10 > 0 ? fmt::format("point({}) over {}", value, model.name)
                                        : fmt::format("{} over point({})", model.name, value),
                             std::isinf(*log10) ? "infinity" : ratio(std::abs(*log10))));
    } else {
      output.say(fmt::format("  {}: none, as the prior has no density there", model.name));
    }
  }
}

Table model_rows(const Estimate& e) {
  std::vector<Column> columns;
  for (const char* title : {"model", "prior", "posterior", "mean", "variance", "median", "mode", "low", "high",
                            "highest_density_low", "highest_density_high", "range_probability", "log10_savage_dickey",
                            "log10_marginal_likelihood", "posterior_probability"}) {
    columns.push_back({title});
  }
  const std::size_t width = columns.size();
  Table table(std::move(columns));
  for (const ModelEstimate& model : e.models) {
    std::vector<Cell> row{model.name, model.prior.distribution};
    if (const auto& b = model.posterior) {
      const Interval densest = b->highest_density.size() == 1 ? b->highest_density[0] : Interval{NAN, NAN};
      row.insert(row.end(), {b->distribution, b->mean, b->variance, b->median, b->mode.value_or(NAN), b->interval.low,
                             b->interval.high, densest.low, densest.high, b->in_range ? b->in_range->value : NAN,
                             model.log10_savage_dickey.value_or(NAN)});
    }
    row.resize(width - 2);
    row.insert(row.end(), {model.marginal_likelihood.log10, model.posterior_probability});
    table.add(std::move(row));
  }
  return table;
}

Table prediction_rows(const Estimate& e) {
  Table table({{"model", Kind::group}, {"successes", Kind::number}, {"prior", Kind::bar}, {"posterior", Kind::bar}});
  for (const ModelEstimate& model : e.models) {
    for (std::size_t k = 0; k < model.prior.prediction.size(); ++k) {
      table.add({model.name, static_cast<double>(k), model.prior.prediction[k],
                 model.posterior ? model.posterior->prediction[k] : NAN});
    }
  }
  return table;
}

Table sequence_rows(const Estimate& e) {
  Table table({{"model", Kind::group},
               {"trials", Kind::number},
               {"successes", Kind::number},
               {"mean", Kind::probability},
               {"low", Kind::probability},
               {"high", Kind::probability},
               {"log10_marginal_likelihood", Kind::number},
               {"model_probability", Kind::probability}});
  for (std::size_t i = 0; i < e.models.size(); ++i) {
    for (const Update& update : e.sequence) {
      const Update::Standing& model = update.models[i];
      table.add({e.models[i].name, static_cast<double>(update.trials), static_cast<double>(update.successes),
                 model.mean, model.interval.low, model.interval.high,
                 std::isinf(model.log10_marginal_likelihood) ? NAN : model.log10_marginal_likelihood,
                 model.posterior_probability});
    }
  }
  return table;
}

}  // namespace

void show_estimate(Output& output, const Estimate& estimate, bool predictions) {
  const bool sequential = estimate.options.sequential;
  if (output.format() == Format::csv) {
    return output.print(sequential    ? sequence_rows(estimate)
                        : predictions ? prediction_rows(estimate)
                                      : model_rows(estimate));
  }
  output.say(fmt::format("Successes: {} of {}", estimate.successes, estimate.trials));
  output.say();
  output.print(overview(estimate));
  output.say();
  output.say(fmt::format("Given the model and the data, the proportion is in each interval with probability {}.",
                         estimate.options.level));
  if (estimate.models.size() > 1) say_bayes_factors(output, estimate);
  if (estimate.options.test_value) say_savage_dickey(output, estimate);
  if (predictions) {
    output.say();
    output.say(fmt::format("Predictions for {} new trials:", *estimate.options.future_trials));
    output.print(prediction_rows(estimate));
  }
  if (sequential) {
    output.say();
    output.say("Trial by trial:");
    output.print(sequence_rows(estimate));
  }
}

}  // namespace credence::cli
