#include "tune/study.hpp"

#include <fcntl.h>

#include "support/format.hpp"
#include "support/json.hpp"
#include "support/locks.hpp"
#include "support/python_driver.hpp"
#include "support/shell.hpp"

namespace ahc {
namespace {

using nlohmann::json;

json ranges_as_json(const SearchSpace& space) {
  constexpr EnumNames<SearchRange::Kind, 3> kKindNames{"kind", {"integer", "real", "choice"}};
  json ranges;
  for (const auto& [key, range] : space.ranges) {
    ranges[key] = {{"kind", kKindNames[range.kind]},
                   {"low", range.low},
                   {"high", range.high},
                   {"log", range.is_log},
                   {"choices", range.choices}};
  }
  return ranges;
}

// [score or else verdict, host] for each case, and null for one that was pruned away.
json results_as_json(const Trial& trial) {
  json results = json::array();
  for (const std::optional<Result>& result : trial.results) {
    json& stored = results.emplace_back();
    if (result)
      stored = json::array({result->score ? json(*result->score) : json(kVerdictNames[result->verdict]), result->host});
  }
  return results;
}

std::optional<Result> result_from_json(const json& stored) {
  if (stored.is_null()) return std::nullopt;
  const json& outcome = stored.at(0);
  if (outcome.is_number()) return Result{.score = outcome.get<Score>(), .host = stored.at(1)};
  return Result{.verdict = kVerdictNames.parse(outcome.get<std::string>()), .host = stored.at(1)};
}

Trial trial_from_json(const json& stored, std::size_t number) {
  Trial trial{.number = number, .parameters = stored.at("parameters"), .gain = stored.at("gain")};
  for (const json& result : stored.at("results")) trial.results.push_back(result_from_json(result));
  return trial;
}

void check_same_setup(const fs::path& file, const KeyValues& wanted, const KeyValues& stored) {
  if (wanted.contains(kMethodAspect) != stored.contains(kMethodAspect))
    throw InputError({file.native()},
                     fmt::format("the saved study was begun {} --trials. Do the same, or choose another --name",
                                 wanted.contains(kMethodAspect) ? "with" : "without"));
  for (const auto& [aspect, value] : wanted) {
    if (!stored.contains(aspect) || stored.at(aspect) == value) continue;  // an older study has fewer aspects
    throw InputError(
        {file.native()},
        fmt::format("the saved study differs in its {}. Choose another --name, or remove the file", aspect));
  }
}

fs::path lock_of_study(const fs::path& file) { return file.parent_path() / ("." + file.stem().native() + ".lock"); }

}  // namespace

void Standing::add(const Trial& trial) {
  ++trials;
  pruned += trial.is_pruned();
  cases_run += trial.cases_run();
  if (!trial.is_pruned() && (!best || trial.gain > best->gain)) best = trial;
}

Study::Study(const fs::path& folder, const std::string& name, SearchSpace space, const KeyValues& setup,
             std::uint64_t sampler_seed, json for_rounds)
    : file_(folder / (name + ".db")), space_(std::move(space)) {
  fs::create_directories(folder);
  lock_ = Descriptor::open(lock_of_study(file_), O_CREAT | O_RDWR);
  if (!try_lock_byte(lock_, 0)) {
    throw InputError({file_.native()}, "another ahc tune is working on this study");
  }
  start_driver();
  for_rounds.update({{"name", name},
                     {"space", ranges_as_json(space_)},
                     {"order", space_.order},
                     {"setup", setup},
                     {"seed", sampler_seed}});
  const json opened = request(for_rounds);
  keep_from_others(file_);
  check_same_setup(file_, setup, opened.at("setup"));
  for (const json& stored : opened.at("trials")) standing_.add(trial_from_json(stored, standing_.trials));
}

void Study::start_driver() {
  driver_ = start_python_driver(
      {{shared_folder() / "tools/tune/optuna_driver.py"}, file_.parent_path(), {{"OPENBLAS_NUM_THREADS", "1"}}},
      fmt::format("tuning needs Optuna 3 or later. To install it: python3 -m pip install -U optuna (or: {})",
                  shell_join({shared_folder() / "scripts/install-packages", "tune"})),
      "/usr/bin/python3", ErrorStream::kOurs);
}

json Study::request(const json& message) {
  driver_->write(json_line(message) + "\n");
  const auto line = driver_->read_line();
  if (!line) throw std::runtime_error(fmt::format("Optuna's driver ended with status {}", driver_->wait()));
  json reply = json::parse(*line);
  if (reply.contains("error")) throw InputError({file_.native()}, reply["error"]);
  return reply;
}

KeyValues Study::ask() { return request({{"do", "ask"}}).at("parameters"); }

void Study::tell(const Trial& trial) {
  KeyValues in_range = trial.parameters;
  std::erase_if(in_range, [&](const auto& entry) { return !space_.ranges.at(entry.first).holds(entry.second); });
  request({{"do", "tell"},
           {"parameters", trial.parameters},
           {"in_range", in_range},
           {"gain", trial.gain},
           {"pruned", trial.is_pruned()},
           {"cases", trial.cases_run()},
           {"failures", trial.failures()},
           {"results", results_as_json(trial)}});
  standing_.add(trial);
}

void Study::note(const std::string& name, const json& value) {
  request({{"do", "note"}, {"name", name}, {"value", value}});
}

bool is_study_running(const fs::path& file) {
  const fs::path lock = lock_of_study(file);
  return fs::exists(lock) && holder_of_byte(Descriptor::open(lock, O_RDONLY), 0);
}

std::string describe_space(const SearchSpace& space) {
  json described{{"ranges", ranges_as_json(space)}, {"defaults", space.defaults}};
  if (!space.order.empty()) described["order"] = space.order;
  return json_line(described);
}

}  // namespace ahc
