#include "batch/case_choice.hpp"

#include <future>
#include <random>

#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/seed_set.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

struct GeneratedInput {
  Seed seed;
  Text text;
  Features features;
};

std::vector<GeneratedInput> generate_inputs(const Problem& problem, std::span<const Seed> seeds) {
  const CoreLease core;
  std::vector<GeneratedInput> inputs;
  problem.generate(seeds, [&](Seed seed, std::string content) {
    Text text{fmt::format("the input of seed {}", seed), std::move(content)};
    Features features = problem.features(text);
    inputs.push_back({seed, std::move(text), std::move(features)});
  });
  for (std::size_t index = 0; Features & more : problem.features_of_seeds(seeds)) inputs[index++].features.merge(more);
  return inputs;
}

// Generates chunks on every core while this thread stores them. The database is locked only to store one, so that
// a slow generator never holds up another batch.
void store_generated(Store& store, const ProblemKey& key, const Problem& problem, const std::string& generator,
                     std::span<const Seed> seeds) {
  constexpr std::size_t kChunkBytes = kMebibyte;
  const std::size_t cores = physical_cores();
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

// Far above the seeds that people type, and within what any generator takes.
Seed random_seed() {
  static thread_local std::mt19937_64 entropy(std::random_device{}());
  return std::uniform_int_distribution<Seed>(1'000'000, 2'000'000'000)(entropy);
}

// The *.txt and *.in files of a folder, by name. A file's number is not taken for a seed.
std::vector<CaseRef> cases_of_folder(Store& store, const ChosenProblem& problem, const fs::path& folder) {
  if (!fs::is_directory(folder)) throw InputError({folder.native()}, "there is no such folder");
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    const bool is_input = path.extension() == ".txt" || path.extension() == ".in";
    if (is_input && entry.is_regular_file() && !path.filename().native().starts_with('.')) files.insert(path);
    if (files.size() > kMostSeeds) throw InputError({folder.native()}, fmt::format("over {} inputs", kMostSeeds));
  }
  if (files.empty()) throw InputError({folder.native()}, "the folder has no *.txt or *.in files");
  return mapped(files, [&](const fs::path& file) {
    return CaseRef{.id = store_case(store, problem.key, *problem.rules, read_file(file)), .file = file.filename()};
  });
}

// Those whose features pass the filter.
std::vector<CaseRef> cases_where(const Store& store, const Problem& problem, std::vector<CaseRef> cases,
                                 const Filter& filter, const std::map<CaseId, CaseResult>& results = {},
                                 const Yardstick* yardstick = nullptr) {
  if (filter.keeps_all() || cases.empty()) return cases;
  const FeatureReader reader = problem.feature_reader();
  std::set<std::string> names;
  std::erase_if(cases, [&](const CaseRef& input) {
    const Features features = store.features(input.id, reader);
    CaseValues values{&input, &features};
    if (const auto found = results.find(input.id); found != results.end())
      values = {&input, &features, &found->second.result, yardstick->relative(found->second)};
    names.merge(values.names());
    return !filter.keeps(values);
  });
  filter.check_names(names);
  return cases;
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
  return mapped(seeds, [&](Seed seed) { return CaseRef{store.case_of_seed(key, generator, seed).value(), seed}; });
}

namespace {

bool names_a_result(const Store& store, const ChosenProblem& problem, const CasesRequest& request,
                    const CaseRef& sample) {
  if (!request.earlier) return false;
  const Features features = store.features(sample.id, problem.rules->feature_reader());
  return request.filter.names_other_than(CaseValues{nullptr, &features}.names());
}

std::vector<CaseRef> first_matching_cases(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                          CasesRequest request) {
  const std::size_t count = std::exchange(request.count, std::nullopt).value();
  const std::vector<Seed> usual = configured_seeds(workspace, problem.config);
  const bool goes_on = !request.inputs && !request.seeds && !problem.rules->listed_seeds() &&
                       !names_a_result(store, problem, request,
                                       cases_of_seeds(store, problem.key, *problem.rules, {usual.data(), 1}).front());
  std::vector<CaseRef> cases = goes_on ? FreshCases(store, problem, request.filter, {}, usual).take(count)
                                       : choose_cases(workspace, store, problem, request);
  if (cases.size() < count)
    throw InputError({"--count"}, fmt::format("only {} of the given cases can be used, not {}", cases.size(), count));
  cases.resize(count);
  return cases;
}

}  // namespace

std::vector<CaseRef> choose_cases(const Workspace& workspace, Store& store, const ChosenProblem& problem,
                                  const CasesRequest& request) {
  if (request.count) return first_matching_cases(workspace, store, problem, request);
  const auto seeds = [&] {
    return request.seeds ? read_seed_set(*request.seeds) : configured_seeds(workspace, problem.config);
  };
  std::vector<CaseRef> cases = request.inputs ? cases_of_folder(store, problem, *request.inputs)
                                              : cases_of_seeds(store, problem.key, *problem.rules, seeds());
  std::map<CaseId, CaseResult> results;
  std::optional<Yardstick> yardstick;
  if (names_a_result(store, problem, request, cases.front())) {
    if (request.earlier->problem != problem.key)
      throw InputError({"--where"},
                       quote(request.earlier->name) + " has results of other tools. Run ahc rescore first");
    const bool takes_all = !request.inputs && !request.seeds;
    if (takes_all) cases.clear();
    for (const CaseResult& entry : store.results(*request.earlier).cases) {
      if (results.emplace(entry.input.id, entry).second && takes_all) cases.push_back(entry.input);
    }
    yardstick = history_of(workspace, store, problem).yardstick();
  }
  const std::size_t candidates = cases.size();
  cases =
      cases_where(store, *problem.rules, std::move(cases), request.filter, results, yardstick ? &*yardstick : nullptr);
  if (cases.empty()) throw InputError({"--where"}, fmt::format("none of the {} cases meets the condition", candidates));
  return cases;
}

FreshCases::FreshCases(Store& store, const ChosenProblem& problem, Filter filter, const std::vector<CaseRef>& used,
                       std::vector<Seed> first)
    : store_(store), problem_(problem), filter_(std::move(filter)), first_(std::move(first)) {
  const auto listed = problem.rules->listed_seeds();
  if (!listed) return;
  std::set<CaseId> seen;
  for (const CaseRef& input : used) seen.insert(input.id);
  files_left_ =
      cases_where(store, *problem.rules, cases_of_seeds(store, problem.key, *problem.rules, *listed), filter_);
  std::erase_if(*files_left_, [&](const CaseRef& input) { return !seen.insert(input.id).second; });
  const std::string folder = quote(problem.config.tools.inputs.value_or(""));
  if (files_left_->empty())
    throw InputError(
        fmt::format("{} has no unused inputs left. To make new inputs, set `generator` in ahc.toml", folder));
  say(fmt::format("There is no generator, so the fresh cases are taken from {} inputs in {}.", files_left_->size(),
                  folder));
  std::ranges::shuffle(*files_left_, std::mt19937_64(random_seed()));
}

Seed FreshCases::next_seed() {
  if (first_.empty()) return random_seed();
  const std::size_t index = drawn_++;
  return index < first_.size() ? first_[index] : first_.back() + (index + 1 - first_.size());
}

std::vector<CaseRef> FreshCases::take(std::size_t count) {
  constexpr std::size_t kMostMisses = 2000;
  if (files_left_) {
    const auto first = files_left_->end() - static_cast<std::ptrdiff_t>(std::min(count, files_left_->size()));
    std::vector<CaseRef> taken(first, files_left_->end());
    files_left_->erase(first, files_left_->end());
    return taken;
  }
  std::vector<CaseRef> cases;
  for (std::size_t misses = 0; cases.size() < count;) {
    std::vector<Seed> seeds(std::max(count - cases.size(), misses / 4));  // few calls of the generator for a rare kind
    for (Seed& seed : seeds) {
      do seed = next_seed();
      while (!taken_.insert(seed).second);
    }
    const auto kept =
        cases_where(store_, *problem_.rules, cases_of_seeds(store_, problem_.key, *problem_.rules, seeds), filter_);
    cases.insert(cases.end(), kept.begin(), kept.end());
    cases.resize(std::min(cases.size(), count));
    misses = kept.empty() ? misses + seeds.size() : 0;
    if (misses >= kMostMisses)
      throw InputError({"--where"}, fmt::format("{} seeds in a row do not meet the condition", misses));
  }
  return cases;
}

}  // namespace ahc
