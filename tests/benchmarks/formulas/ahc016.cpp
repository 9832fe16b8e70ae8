// AHC016 (Graphorean). Sends graphs made of a few blocks, and recognizes a noisy one by its sorted degrees.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

#include "core/feature.hpp"
#include "core/param.hpp"
#include "core/random.hpp"

constexpr int kQueries = 100;
constexpr int kMostVertices = 100;
constexpr int kCandidates = 400;
constexpr int kNoiseSamples = 16;

using VertexSet = std::bitset<kMostVertices>;
using Graph = std::vector<VertexSet>;
using Profile = std::vector<double>;  // Degrees in rising order, which shuffling the vertices does not change.

Graph make_graph(std::size_t vertices, auto next_is_edge) {
  Graph graph(vertices);
  for (std::size_t from = 0; from < vertices; ++from) {
    for (std::size_t to = from + 1; to < vertices; ++to) graph[from][to] = graph[to][from] = next_is_edge();
  }
  return graph;
}

// Blocks take turns: joined to all earlier vertices, or to none. The degrees alone identify such a graph.
Graph random_block_graph(std::size_t vertices, int most_blocks, ahc::Rng& rng) {
  std::vector<int> cuts_at(vertices);
  for (int cut = 1; cut < most_blocks; ++cut) ++cuts_at[rng.bits() % vertices];
  Graph graph(vertices);
  VertexSet earlier;
  VertexSet joined;
  int block = rng.below(2);
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) joined[vertex] = (block += cuts_at[vertex]) % 2 == 1;
  for (std::size_t vertex = 0; vertex < vertices; earlier.set(vertex++)) {
    graph[vertex] = joined & ~earlier;
    if (joined[vertex]) graph[vertex] |= earlier;
    graph[vertex].reset(vertex);
  }
  return graph;
}

// The mean over the noise samples. Noise spreads sorted degrees out, so a clean profile would be a poor match.
Profile mean_profile(const Graph& graph, const std::vector<Graph>& noises) {
  Profile profile(graph.size());
  for (const Graph& noise : noises) {
    std::array<int, kMostVertices> with_degree{};  // A counting sort, as most of the time goes here.
    for (std::size_t row = 0; row < graph.size(); ++row) ++with_degree[(graph[row] ^ noise[row]).count()];
    int degree = 0;
    for (double& mean : profile) {
      while (with_degree[degree] == 0) ++degree;
      --with_degree[degree];
      mean += degree / static_cast<double>(noises.size());
    }
  }
  return profile;
}

// Noise moves the ends of a profile most, and tends to shift all of it together, so both can be made to count less.
double profile_distance(const Profile& first, const Profile& second, double trim_share, double shift_weight) {
  const auto trimmed = static_cast<std::size_t>(trim_share * static_cast<double>(first.size()));
  double sum = 0;
  double squares = 0;
  for (std::size_t rank = trimmed; rank + trimmed < first.size(); ++rank) {
    const double gap = first[rank] - second[rank];
    sum += gap;
    squares += gap * gap;
  }
  return squares - (1 - shift_weight) * sum * sum / static_cast<double>(first.size() - 2 * trimmed);
}

int main() {
  std::ios::sync_with_stdio(false);
  int M = 0;
  double eps = 0;
  std::cin >> M >> eps;
  ahc::feature("M", M);
  ahc::feature("eps", eps);
  const int vertex_count = ahc::param("vertices", 50, 4, 100, "vertices in each graph", ahc::Scale::kLog);
  const int blocks = ahc::param("blocks", 4, 2, 16, "most blocks in a graph", ahc::Scale::kLog);
  const double trim_share =
      ahc::param("trim_share", 0.02, 0.0, 0.25, "share of the degrees ignored at each end", ahc::Scale::kLinear);
  const double shift_weight =
      ahc::param("shift_weight", 0.5, 0.02, 2.0, "weight of a difference in mean degree", ahc::Scale::kLog);
  ahc::params_declared();

  const auto vertices = static_cast<std::size_t>(vertex_count);
  ahc::Rng rng(1);
  std::vector<Graph> noises(kNoiseSamples);
  std::vector<Graph> candidates;
  std::vector<Profile> profiles;
  std::vector<Profile> sent;
  for (Graph& noise : noises) noise = make_graph(vertices, [&] { return rng.chance(eps); });
  for (int index = 0; index < kCandidates; ++index) {
    candidates.push_back(random_block_graph(vertices, blocks, rng));
    profiles.push_back(mean_profile(candidates.back(), noises));
  }

  // Always send the candidate farthest from those already sent. With too few distinct ones, some repeat.
  std::cout << vertices << '\n';
  std::vector<double> clearance(kCandidates, std::numeric_limits<double>::infinity());
  for (int message = 0; message < M; ++message) {
    const auto farthest = static_cast<std::size_t>(std::ranges::max_element(clearance) - clearance.begin());
    sent.push_back(profiles[farthest]);
    for (std::size_t index = 0; index < profiles.size(); ++index) {
      const double distance = profile_distance(profiles[index], sent.back(), trim_share, shift_weight);
      clearance[index] = std::min(clearance[index], distance);
    }
    std::string edges;
    for (std::size_t from = 0; from < vertices; ++from) {
      for (std::size_t to = from + 1; to < vertices; ++to) edges += candidates[farthest][from][to] ? '1' : '0';
    }
    std::cout << edges << '\n';
  }
  std::cout.flush();

  const std::vector<Graph> no_noise = {Graph(vertices)};
  std::string edges;
  for (int query = 0; query < kQueries && std::cin >> edges; ++query) {
    auto next_edge = edges.begin();
    const Profile seen = mean_profile(make_graph(vertices, [&] { return *next_edge++ == '1'; }), no_noise);
    std::vector<double> distances;
    distances.reserve(sent.size());
    for (const Profile& profile : sent) distances.push_back(profile_distance(profile, seen, trim_share, shift_weight));
    std::cout << std::ranges::min_element(distances) - distances.begin() << std::endl;
  }
}
