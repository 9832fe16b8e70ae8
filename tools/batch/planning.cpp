#include "batch/planning.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include "support/cores.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"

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

std::vector<fs::path> input_files_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw InputError({folder.native()}, "there is no such folder");
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    const bool is_input = path.extension() == ".txt" || path.extension() == ".in";
    if (is_input && entry.is_regular_file() && !path.filename().native().starts_with('.')) files.push_back(path);
    if (files.size() > kMostSeeds) throw InputError({folder.native()}, fmt::format("over {} inputs", kMostSeeds));
  }
  if (files.empty()) throw InputError({folder.native()}, "the folder has no *.txt or *.in files");
  std::sort(files.begin(), files.end());
  return files;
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

std::vector<CaseRef> cases_of_folder(Store& store, const ProblemKey& key, const Problem& problem,
                                     const fs::path& folder) {
  std::vector<CaseRef> cases;
  for (const fs::path& file : input_files_in(folder)) {
    const Text input = read_file(file);
    cases.push_back({.id = store_case(store, key, problem, input), .file = file.filename()});
  }
  return cases;
}

std::vector<CaseRef> cases_where(const Store& store, const Problem& problem, std::vector<CaseRef> cases,
                                 const Filter& filter) {
  if (filter.keeps_all() || cases.empty()) return cases;
  const FeatureReader reader = problem.feature_reader();
  std::set<std::string> names;
  std::erase_if(cases, [&](const CaseRef& input) {
    const Features features = store.features(input.id, reader);
    const CaseValues values{&input, &features};
    names.merge(values.names());
    return !filter.keeps(values);
  });
  filter.check_names(names);
  return cases;
}

}  // namespace ahc
