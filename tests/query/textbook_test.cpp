// The known answers of the examples in networks/, to the digits that their sources print or that a pencil gives.

#include <gtest/gtest.h>

#include <cmath>

#include "credence/error.hpp"
#include "credence/event.hpp"
#include "credence/io.hpp"
#include "credence/working.hpp"

namespace credence {
namespace {

Network example(const std::string& name) { return load(CREDENCE_SOURCE_DIR "/networks/" + name + ".yaml"); }

double chance(const Network& network, const char* variable, const char* state, const Evidence& evidence = {}) {
  return posterior(network, evidence, {variable})[variable][state];
}

TEST(Textbook, IcyRoad) {
  const Network net = example("icy_road");
  EXPECT_NEAR(chance(net, "Holmes", "yes"), 0.59, 1e-15);
  EXPECT_NEAR(chance(net, "Ice", "yes", {{"Watson", "yes"}}), 56.0 / 59, 1e-15);
  EXPECT_NEAR(chance(net, "Holmes", "yes", {{"Watson", "yes"}}), 45.1 / 59, 1e-15);
  EXPECT_NEAR(chance(net, "Holmes", "yes", {{"Watson", "yes"}, {"Ice", "no"}}), 0.1, 1e-15);
}

TEST(Textbook, Burglary) {
  const Network net = example("burglary");
  EXPECT_NEAR(chance(net, "Burglary", "yes", {{"John", "yes"}, {"Mary", "yes"}}), 0.284, 5e-4);
  const auto false_alarm = parse_targets(net, {"John=yes", "Mary=yes", "Alarm=yes", "Burglary=no", "Earthquake=no"});
  EXPECT_NEAR(event_probability(net, false_alarm).probability.value, 0.9 * 0.7 * 0.001 * 0.999 * 0.998, 1e-17);
}

TEST(Textbook, Sprinkler) {
  const Network net = example("sprinkler");
  EXPECT_NEAR(chance(net, "Grass", "wet"), 0.6471, 1e-15);
  EXPECT_NEAR(chance(net, "Sprinkler", "on", {{"Grass", "wet"}}), 0.430, 5e-4);
  EXPECT_NEAR(chance(net, "Rain", "yes", {{"Grass", "wet"}}), 0.708, 5e-4);
  EXPECT_NEAR(chance(net, "Rain", "yes", {{"Sprinkler", "on"}}), 0.3, 1e-15);
  EXPECT_NEAR(chance(net, "Rain", "yes", Evidence().intervene("Sprinkler", "on")), 0.5, 1e-15);
}

TEST(Textbook, Asia) {
  const Network net = example("asia");
  EXPECT_NEAR(chance(net, "Dyspnoea", "yes"), 0.4359706, 1e-15);
  EXPECT_NEAR(chance(net, "XRay", "yes"), 0.11029004, 1e-15);
  const Evidence traveller{{"Asia", "yes"}, {"Dyspnoea", "yes"}};
  EXPECT_NEAR(chance(net, "Tuberculosis", "yes", traveller), 0.088, 5e-4);
  EXPECT_NEAR(chance(net, "Bronchitis", "yes", traveller), 0.811, 5e-4);
}

TEST(Textbook, Student) {
  const Network net = example("student");
  EXPECT_NEAR(chance(net, "Letter", "strong"), 0.502, 5e-4);
  EXPECT_NEAR(chance(net, "Letter", "strong", {{"Intelligence", "low"}}), 0.389, 5e-4);
  EXPECT_NEAR(chance(net, "Intelligence", "high", {{"Grade", "C"}}), 0.079, 5e-4);
  EXPECT_NEAR(chance(net, "Intelligence", "high", {{"Grade", "C"}, {"SAT", "high"}}), 0.578, 5e-4);
}

TEST(Textbook, MontyHall) {
  const Network net = example("monty_hall");
  EXPECT_NEAR(chance(net, "Prize", "B", {{"Choice", "A"}, {"Opened", "C"}}), 2.0 / 3, 1e-15);
  EXPECT_THROW(chance(net, "Prize", "B", {{"Choice", "A"}, {"Opened", "A"}}), ImpossibleEvidence);
}

TEST(Textbook, DiagnosticTest) {
  EXPECT_NEAR(chance(example("diagnostic_test"), "Disease", "present", {{"Test", "positive"}}), 0.008 / 0.10304, 1e-15);
}

TEST(Textbook, Assessment) {
  const Network net = example("assessment");
  Evidence all_right;
  for (int item = 1; item <= 5; ++item) all_right.observe("Item" + std::to_string(item), "right");
  EXPECT_NEAR(chance(net, "Item3", "right"), 0.5, 1e-15);
  EXPECT_NEAR(chance(net, "Skill", "2", all_right), 0.556, 5e-4);
}

TEST(Working, ShowsEachStepOfBayesRule) {
  const Working steps = working(example("icy_road"), "Ice", {{"Watson", "yes"}});
  EXPECT_NEAR(steps.rows[0].prior.value, 0.7, 1e-15);
  EXPECT_NEAR(steps.rows[0].likelihood->value, 0.8, 1e-15);
  EXPECT_NEAR(steps.rows[1].product.value, 0.3 * 0.1, 1e-15);
  EXPECT_NEAR(steps.normalising_constant.value, 0.59, 1e-15);
  EXPECT_NEAR(steps.rows[0].posterior.value, 56.0 / 59, 1e-15);
}

TEST(Working, PutsInterventionsInThePrior) {
  const Working steps = working(example("monty_hall"), "Opened", Evidence({{"Prize", "B"}}).intervene("Choice", "A"));
  EXPECT_FALSE(steps.rows[0].likelihood);
  EXPECT_NEAR(steps.rows[2].prior.value, 0.5, 1e-15);
  EXPECT_NEAR(steps.rows[2].likelihood->value, 2.0 / 3, 1e-15);
}

TEST(Event, TellsTheSizeOfWhatUnderflows) {
  const Network net = example("icy_road");
  const Evidence evidence = Evidence().likelihood("Ice", {1e-200, 1}).likelihood("Ice", {1e-200, 1});
  const auto events =
      event_probabilities(posterior(net, evidence), parse_targets(net, {"Holmes", "Ice=yes"}), evidence);
  ASSERT_EQ(events.size(), 1);
  EXPECT_NEAR(events[0].probability.log10, -400 + std::log10(7.0 / 3), 1e-12);
}

}  // namespace
}  // namespace credence
