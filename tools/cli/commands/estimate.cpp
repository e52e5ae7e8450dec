#include "credence/estimate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "credence/error.hpp"
#include "credence/text.hpp"
#include "estimate_report.hpp"
#include "inputs.hpp"

namespace credence::cli {
namespace {

constexpr auto repeated = Parameter::Arity::repeated;
constexpr Parameter successes{"--successes", "K", "The number of successes"};
constexpr Parameter trials{"--trials", "N", "The number of trials"};
constexpr Parameter outcomes{"--outcomes", "HHTH", "The trials in order, as H and T, 1 and 0, Y and N, or S and F"};
constexpr Parameter data_file{"--data", "FILE", "A CSV file with a trial in each row"};
constexpr Parameter column{"--column", "NAME", "Its column of outcomes, if it has several"};
constexpr Parameter success{"--success", "WORD",
                            "The outcome that is a success, unless it is 1, yes, true or the like"};
constexpr Parameter model{"--model", "NAME=PRIOR", "point(x), beta(a, b) or beta(a, b) T[low, high]; default: uniform",
                          repeated};
constexpr Parameter weight{"--weight", "NAME=W", "A model's prior probability, relative to the others'; default: 1",
                           repeated};
constexpr Parameter level{"--interval", "LEVEL", "The probability that intervals hold; default: 0.95"};
constexpr Parameter range{"--range", "LOW..HIGH", "Give the probability that the proportion lies here"};
constexpr Parameter test{"--test", "VALUE", "Give the Savage-Dickey ratio at this proportion"};
constexpr Parameter predict{"--predict", "N", "Predict the successes in this many new trials"};
constexpr Parameter sequential{.name = "--sequential", .help = "Show the update after each trial"};
constexpr Parameter plot{"--plot", "KIND=FILE", "Write an SVG plot: posterior, likelihood, prediction or sequence",
                         repeated};

Trials read_data(const Arguments& arguments) {
  arguments.at_most_one_of({successes, outcomes, data_file});
  arguments.at_most_one_of({trials, outcomes, data_file});
  if (arguments.has(data_file))
    return load_trials(arguments.text(data_file), arguments.text(column), arguments.text(success));
  if (arguments.has(column) || arguments.has(success)) throw UsageError("--column and --success need --data");
  if (arguments.has(outcomes)) return parse_trials(arguments.text(outcomes));
  if (!arguments.has(successes) || !arguments.has(trials)) {
    throw UsageError("give the data, as --successes K --trials N, as --outcomes HHTH or as --data FILE");
  }
  return {static_cast<std::int64_t>(arguments.count(successes)), static_cast<std::int64_t>(arguments.count(trials))};
}

/// Without a name, the whole text is the value.
std::pair<std::string, std::string> name_and_value(const std::string& text, const std::string& otherwise) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) return {otherwise, text};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::vector<Model> read_models(const Arguments& arguments) {
  std::vector<Model> models;
  for (const std::string& text : arguments.all(model)) {
    const auto [name, prior] = name_and_value(text, text);
    models.push_back({name.empty() ? prior : name, prior});
  }
  for (const std::string& text : arguments.all(weight)) {
    const auto [name, value] = name_and_value(text, "");
    const auto named = std::ranges::find(models, name, &Model::name);
    if (named == models.end() || !read_number(value)) {
      throw UsageError(fmt::format("--weight: found '{}'; expected a model's name, '=' and a number", text));
    }
    named->weight = *read_number(value);
  }
  return models;
}

std::vector<std::pair<EstimatePlot, std::string>> read_plots(const Arguments& arguments) {
  constexpr std::array<std::string_view, 4> kinds{"posterior", "likelihood", "prediction", "sequence"};
  std::vector<std::pair<EstimatePlot, std::string>> plots;
  for (const std::string& text : arguments.all(plot)) {
    const auto [kind, file] = name_and_value(text, "posterior");
    const auto* known = std::ranges::find(kinds, kind);
    if (known == kinds.end() || !(file.ends_with(".svg") || file.ends_with(".SVG"))) {
      throw UsageError(fmt::format(
          "--plot: found '{}'; expected posterior, likelihood, prediction or sequence, '=' and an .svg file", text));
    }
    plots.emplace_back(static_cast<EstimatePlot>(known - kinds.begin()), file);
  }
  return plots;
}

EstimateOptions read_estimate_options(const Arguments& arguments) {
  EstimateOptions options{.level = arguments.number(level, 0.95), .sequential = arguments.has(sequential)};
  if (arguments.has(range)) {
    const auto [low, high] = read_range(range, arguments.text(range));
    options.range = {std::isinf(low) ? 0 : low, std::isinf(high) ? 1 : high};
  }
  if (arguments.has(test)) options.test_value = arguments.number(test);
  if (arguments.has(predict))
    options.future_trials = std::min<std::uint64_t>(arguments.count(predict, 1, 1), INT32_MAX);
  return options;
}

void run(const Arguments& arguments) {
  const auto plots = read_plots(arguments);
  EstimateOptions options = read_estimate_options(arguments);
  for (const auto& request : plots) options.sequential |= request.first == EstimatePlot::sequence;
  Estimate answer = estimate(read_data(arguments), read_models(arguments), options);
  for (const auto& [kind, file] : plots) write_file(file, to_svg(answer, kind));
  answer.options.sequential = arguments.has(sequential);
  write_answer(
      arguments, [&] { return to_json(answer); },
      [&](Output& output) { show_estimate(output, answer, arguments.has(predict)); });
}

}  // namespace

Command estimate_command() {
  return {
      .name = "estimate",
      .summary = "Estimate a proportion, and compare models of it",
      .parameters = join({{successes, trials, outcomes, data_file, column, success, model, weight, level, range, test,
                           predict, sequential, plot},
                          output_parameters()}),
      .examples =
          {
              {"Eight heads in ten, from a uniform prior", "--successes 8 --trials 10"},
              {"Is the coin fair?", "--successes 8 --trials 10 --model 'Any=beta(1, 1)' --model 'Fair=point(0.5)'"},
              {"Toss by toss, with a plot", "--outcomes HHTHHHHTHH --test 0.5 --sequential --plot posterior=coin.svg"},
          },
      .run = run,
  };
}

}  // namespace credence::cli
