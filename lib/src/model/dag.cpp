#include "model/dag.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>

#include <algorithm>

namespace credence::detail {
namespace {

using Rows = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                boost::no_property, VariableId, std::size_t>;

/// Walks from children to parents, so variables finish in topological order.
struct OrderVisitor : boost::default_dfs_visitor {
  std::vector<VariableId>& path;
  std::vector<VariableId>& order;
  std::vector<VariableId>& cycle;

  void discover_vertex(VariableId v, const Rows& /*graph*/) { path.push_back(v); }
  void finish_vertex(VariableId v, const Rows& /*graph*/) {
    path.pop_back();
    order.push_back(v);
  }
  void back_edge(Rows::edge_descriptor arc, const Rows& graph) {
    if (cycle.empty()) cycle.assign(path.rbegin(), std::find(path.rbegin(), path.rend(), target(arc, graph)) + 1);
  }
};

std::vector<std::span<const VariableId>> neighbours(const Rows& graph) {
  std::vector<std::span<const VariableId>> rows;
  rows.reserve(num_vertices(graph));
  for (VariableId v = 0; v < num_vertices(graph); ++v) {
    const auto [first, last] = adjacent_vertices(v, graph);
    rows.emplace_back(first, last);
  }
  return rows;
}

}  // namespace

struct Dag::Graph {
  Rows upward, downward;
};

Dag::Dag(const std::vector<std::vector<VariableId>>& parents) {
  const auto count = static_cast<VariableId>(parents.size());
  std::vector<std::pair<VariableId, VariableId>> arcs;
  for (VariableId child = 0; child < count; ++child) {
    for (const VariableId parent : parents[child]) arcs.emplace_back(child, parent);
  }
  auto graph = std::make_shared<Graph>();
  graph->upward = Rows(boost::edges_are_sorted, arcs.begin(), arcs.end(), count);
  for (auto& [from, to] : arcs) std::swap(from, to);
  graph->downward = Rows(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), count);
  parents_ = neighbours(graph->upward);
  children_ = neighbours(graph->downward);

  std::vector<VariableId> path;
  std::vector<boost::default_color_type> colours(count);
  boost::depth_first_search(graph->upward, OrderVisitor{{}, path, order_, cycle_}, colours.data());
  graph_ = std::move(graph);
}

}  // namespace credence::detail
