#include "credence/draw.hpp"

#include <gmock/gmock.h>

#include "credence/builder.hpp"
#include "credence/error.hpp"
#include "credence/io.hpp"
#include "draw/graphviz.hpp"
#include "support/enumeration.hpp"

namespace credence {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;
using Box = Diagram::Box;

Network example(const std::string& name) { return load(CREDENCE_SOURCE_DIR "/networks/" + name + ".yaml"); }

Network placed(const Network& network, const std::function<Position(VariableId)>& position) {
  NetworkBuilder builder;
  for (VariableId id = 0; id < network.size(); ++id) {
    Variable variable = network[id];
    variable.position = position(id);
    builder.add(variable);
  }
  return builder.build();
}

bool touches(const Box& box, Position p) {
  constexpr double slack = 4;
  return p.x > box.x - slack && p.x < box.x + box.width + slack && p.y > box.y - slack &&
         p.y < box.y + box.height + slack;
}

void expect_tidy(const Diagram& diagram) {
  for (const Box& a : diagram.boxes) {
    EXPECT_TRUE(a.x > 0 && a.y > 0 && a.x + a.width < diagram.width && a.y + a.height < diagram.height);
    for (const Box& b : diagram.boxes) {
      EXPECT_TRUE(&a == &b || a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y ||
                  b.y + b.height < a.y);
    }
  }
  for (const Diagram::Arc& arc : diagram.arcs) {
    EXPECT_EQ(arc.curve.size() % 3, 1);
    EXPECT_TRUE(touches(diagram.boxes[arc.from], arc.curve.front()));
    EXPECT_TRUE(touches(diagram.boxes[arc.to], arc.tip));
  }
}

TEST(Layout, BoxesNeverOverlapAndArcsJoinThem) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 5; ++round) {
    const Network network = testing::random_network(random, {.variables = 20});
    const Diagram layered = lay_out(network);
    expect_tidy(layered);
    for (const Diagram::Arc& arc : layered.arcs) EXPECT_LT(layered.boxes[arc.from].y, layered.boxes[arc.to].y);
    const auto scattered = [&](VariableId id) { return Position{id * 0.01, static_cast<double>(random() % 20) / 100}; };
    expect_tidy(lay_out(placed(network, scattered), {.placement = Placement::positions}));
  }
}

TEST(Layout, UsesTheFilesPositionsWhereTheyWillDo) {
  const Network road = example("icy_road");
  const Diagram upward = lay_out(placed(road, [](VariableId id) { return Position{0, -1.0 * id}; }));
  EXPECT_GT(upward.boxes[0].y, upward.boxes[2].y);
  const Network heap = placed(road, [](VariableId) { return Position{}; });
  expect_tidy(lay_out(heap));
  EXPECT_THAT([&] { lay_out(heap, {.placement = Placement::positions}); },
              ThrowsMessage<InputError>(HasSubstr("are the same")));
  EXPECT_THAT([&] { lay_out(road, {.placement = Placement::positions}); },
              ThrowsMessage<InputError>(HasSubstr("Ice has no position")));
}

TEST(Draw, ShowsPosteriorsAndMarksEvidence) {
  for (const PictureFormat format : {PictureFormat::svg, PictureFormat::dot}) {
    EXPECT_THAT(draw(example("icy_road"), {{"Watson", "yes"}}, format),
                AllOf(HasSubstr(">94.9%<"), HasSubstr(">76.4%<"), HasSubstr("●"), HasSubstr("P(evidence) = 0.59")));
    EXPECT_THAT(draw(example("beta_binomial"), {{"heads", "7"}}, format), HasSubstr("mean 0.6111, sd 0.112"));
    EXPECT_THAT(draw(example("icy_road"), Evidence().intervene("Watson", "no"), format),
                AllOf(HasSubstr("►"), HasSubstr("dash")));
  }
  EXPECT_THAT(draw(example("icy_road"), {}, PictureFormat::png), StartsWith("\x89PNG"));
  EXPECT_THAT(draw(example("icy_road"), {}, PictureFormat::svg, {.bars = false}),
              AllOf(HasSubstr(">Ice<"), Not(HasSubstr("%"))));
}

TEST(Draw, ANeighbourhoodStillFeelsTheEvidenceOutsideIt) {
  EXPECT_THAT(draw(example("icy_road"), {{"Watson", "yes"}}, PictureFormat::svg, {.around = {"Holmes"}}),
              AllOf(HasSubstr(">76.4%<"), HasSubstr(">+1<"), Not(HasSubstr(">Watson<"))));
}

TEST(Draw, NamesStayText) {
  const std::string name = R"(<b>"\N" & \)";
  const Network network = NetworkBuilder()
                              .add({.name = name, .states = {"</td>"}, .table = {1}, .description = "<script>"})
                              .add({.name = std::string(20000, 'x'), .states = {"a"}, .parents = {name}, .table = {1}})
                              .build();
  const Evidence evidence{{name, "</td>"}};
  const auto intact = AllOf(HasSubstr(R"(&lt;b&gt;&quot;\N&quot; &amp; \<)"), HasSubstr("&lt;/td&gt;"),
                            Not(HasSubstr("<b>")), Not(HasSubstr("<script>")));
  EXPECT_THAT(draw(network, evidence), intact);
  EXPECT_THAT(detail::run_graphviz({"-Tsvg"}, draw(network, evidence, PictureFormat::dot)), intact);
}

TEST(Draw, SaysThatGraphvizIsMissing) {
  const Network road = example("icy_road");
  const std::string path = std::getenv("PATH");
  setenv("PATH", CREDENCE_SOURCE_DIR "/networks", 1);
  EXPECT_THAT([&] { draw(road); }, ThrowsMessage<Error>(HasSubstr("install Graphviz")));
  setenv("PATH", path.c_str(), 1);
}

}  // namespace
}  // namespace credence
