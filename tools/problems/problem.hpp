// What the tools know of a contest problem: how to make an input, and how to judge an answer.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "core/scene.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

struct Judgement {
  std::string error{};           // why the answer is wrong, in the judge's words; empty if it is accepted
  std::optional<Score> score{};  // absent if rejected, or accepted with nothing to score, as a true "no route" is
  std::string note{};            // more for the user: where the answer went wrong, or what went unchecked
  std::string messages{};        // all that a contest's tool printed, except the lines of the score

  bool accepted() const { return error.empty(); }
};

// Several threads call one Problem at once. An unreadable input is an InputError; a wrong answer is never an exception.
class Problem {
 public:
  using InputSink = std::function<void(Seed, std::string)>;

  virtual ~Problem() = default;

  virtual Objective objective() const = 0;

  // The judge's, in seconds.
  virtual double time_limit() const = 0;

  // Changes whenever the same input and answer might get another score. Cases with different ones are never compared.
  virtual std::string tools_fingerprint() const = 0;

  // Changes whenever the same seed might give another input.
  virtual std::string generator_fingerprint() const = 0;

  // Hands `sink` each seed's input, in order.
  virtual void generate(std::span<const Seed> seeds, const InputSink& sink) const = 0;

  // The only seeds that have an input, if the inputs are a folder's files.
  virtual std::optional<std::vector<Seed>> listed_seeds() const { return std::nullopt; }

  Text input_of(Seed seed) const {
    Text input{"seed " + std::to_string(seed), ""};
    generate({&seed, 1}, [&](Seed, std::string content) { input.content = std::move(content); });
    return input;
  }

  // Numbers to group and filter cases by. This also checks the input, before any solver sees it.
  virtual Features features(const Text& input) const = 0;

  // For features that the user defines, and so may change.
  virtual FeatureReader feature_reader() const { return {}; }

  // More features, which only the generator knows, for each seed. Empty if it tells none.
  virtual std::vector<Features> features_of_seeds(std::span<const Seed> /*seeds*/) const { return {}; }

  // What a solver can read of an input before it has printed anything. A tester gets `seconds` to send that.
  virtual Text opening_of(const Text& input, double /*seconds*/) const { return input; }

  // Those that can be read from what a tester sent.
  virtual Features features_in_replies(const Text& /*replies*/) const { return {}; }

  virtual Judgement judge(const Text& input, const Text& answer) const = 0;

  // Members that `ahc score --json` adds to the judgement.
  virtual nlohmann::json details(const Text& /*input*/, const Text& /*answer*/) const {
    return nlohmann::json::object();
  }

  // Each board of the input, with the answer drawn up to its first fault, or with the start alone if there is no
  // answer. None if the problem has no picture of this kind.
  virtual std::vector<Scene> scenes(const Text& /*input*/, const std::optional<Text>& /*answer*/) const { return {}; }

  // The picture that the contest's own tool draws: an SVG, a PNG or an HTML page, as the ending of its name tells.
  // For problems that have no Scene. Throws InputError if the tool draws nothing.
  virtual Text picture(const Text& /*input*/, const std::optional<Text>& /*answer*/) const {
    throw InputError("the contest has no visualizer among its tools");
  }

  // For an interactive problem, what goes into Job::tester. Empty for any other.
  virtual std::vector<std::string> tester() const { return {}; }

  // What that tester's standard error and exit status say of the answer.
  virtual Judgement read_tester(const std::string& /*log*/, int /*status*/) const { return {"there is no tester"}; }

  // The files and folders that the tester needs, which go with it to another host.
  virtual std::vector<std::filesystem::path> tester_files() const { return {}; }

  // AHC_* settings that every solver of this problem is given.
  virtual KeyValues solver_environment() const { return {}; }
};

}  // namespace ahc
