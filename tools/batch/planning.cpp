#include "batch/planning.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "support/cores.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

struct GeneratedInput {
  Seed seed;
  Text text;
  Features features;
};

std::vector<GeneratedInput> generate_inputs(const Problem& problem, std::span<const Seed> seeds) {
  std::vector<GeneratedInput> inputs;
  problem.generate(seeds, [&](Seed seed, std::string content) {
    Text text{fmt::format("the input of seed {}", seed), std::move(content)};
    Features features = problem.features(text);
    inputs.push_back({seed, std::move(text), std::move(features)});
  });
  return inputs;
}

// Generates chunks on every core while this thread stores them. The database is locked only to store one, so that
// a slow generator never holds up another batch.
void store_generated(Store& store, const ProblemKey& key, const Problem& problem, const std::string& generator,
                     std::span<const Seed> seeds) {
  constexpr std::size_t kChunkBytes = kMebibyte;
  const std::size_t cores = usable_cores();
  const std::string source = problem.feature_reader().fingerprint;
  std::size_t chunk_size = 1;  // until an input's size is known
  std::vector<std::future<std::vector<GeneratedInput>>> chunks;
  while (!seeds.empty() || !chunks.empty()) {
    while (!seeds.empty() && chunks.size() < cores) {
      const auto chunk = seeds.first(std::min(chunk_size, seeds.size()));
      chunks.push_back(std::async(std::launch::async, generate_inputs, std::cref(problem), chunk));
      seeds = seeds.subspan(chunk.size());
    }
    const std::vector<GeneratedInput> inputs = chunks.front().get();
    chunks.erase(chunks.begin());
    store.transaction([&] {
      for (const GeneratedInput& input : inputs) {
        store.remember_seed(generator, input.seed, store.add_case(key, input.text.content, input.features, source));
      }
    });
    constexpr std::size_t kLargestChunk = 256;
    chunk_size = std::clamp<std::size_t>(kChunkBytes / (inputs.at(0).text.content.size() + 1), 1, kLargestChunk);
  }
}

}  // namespace

CaseId store_case(Store& store, const ProblemKey& key, const Problem& problem, const Text& input) {
  return store.add_case(key, input.content, problem.features(input), problem.feature_reader().fingerprint);
}

std::vector<CaseRef> cases_of_seeds(Store& store, const ProblemKey& key, const Problem& problem,
                                    std::span<const Seed> seeds) {
  const std::string generator = problem.generator_fingerprint();
  std::vector<Seed> missing;
  for (const Seed seed : seeds) {
    if (!store.case_of_seed(key, generator, seed)) missing.push_back(seed);
  }
  store_generated(store, key, problem, generator, missing);
  std::vector<CaseRef> cases;
  cases.reserve(seeds.size());
  for (const Seed seed : seeds) cases.push_back({store.case_of_seed(key, generator, seed).value(), seed});
  return cases;
}

}  // namespace ahc
