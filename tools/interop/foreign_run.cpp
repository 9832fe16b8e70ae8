#include "interop/foreign_run.hpp"

#include <re2/re2.h>

#include <ctime>

#include "core/tokenizer.hpp"
#include "problems/external/score_reader.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/seed_set.hpp"

namespace ahc {
namespace {

using nlohmann::json;

// `place` is that of the text's start.
json parse_result_json(std::string_view text, const Place& place) {
  constexpr int kDeepest = 16;
  const auto refuse_depth = [&](int depth, json::parse_event_t, json&) {
    if (depth > kDeepest) throw InputError(place, "this JSON is nested too deeply for a result file");
    return true;
  };
  try {
    return json::parse(text, refuse_depth);
  } catch (const json::parse_error& error) {
    const std::string_view before = text.substr(0, error.byte - 1);
    const std::size_t line = place.line + std::ranges::count(before, '\n');
    const std::string_view rest = text.substr(before.size());
    throw InputError({place.file, line}, rest.empty() ? "the JSON is cut off here"
                                                      : "this is not JSON, at " + describe_first_character(rest));
  } catch (const json::out_of_range&) {
    throw InputError(place, "a number is too large");
  }
}

// The members of one JSON object, each of which is null if absent.
class ResultFields {
 public:
  ResultFields(const json& object, const Place& place, std::string subject = "")
      : object_(object), place_(place), subject_(std::move(subject)) {
    if (!object.is_object()) fail("expected a JSON object");
  }

  const json& operator[](const char* key) const {
    static const json kAbsent;
    return object_.contains(key) ? object_[key] : kAbsent;
  }

  std::uint64_t count(const char* key) const {
    if ((*this)[key].is_number_unsigned()) return object_[key];
    fail(quote(key) + " must be a whole number from 0 to 2^64 - 1");
  }

  std::string text(const char* key) const {
    if ((*this)[key].is_null()) return "";
    if (!object_[key].is_string()) fail(fmt::format("'{}' must be text", key));
    return object_[key];
  }

  double number(const char* key) const {
    if (!(*this)[key].is_number()) fail(fmt::format("'{}' must be a number", key));
    return object_[key];
  }

  Score scaled(const char* key, std::optional<Score> scale) const try {
    return external::whole_score(object_[key].dump(), scale);
  } catch (const InputError& error) {
    fail(error.what());
  }

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(place_, subject_ + cause); }

 private:
  const json& object_;
  Place place_;
  std::string subject_;
};

// Its relative_score is left out: that is against the bests of its moment.
Result pahcer_result(const ResultFields& fields, std::optional<Score> scale) {
  Result result{.usage = {.wall_ms = fields.number("execution_time") * 1e3}, .message = fields.text("error_message")};
  if (fields.count("score") > 0 && result.message.empty()) {
    result.score = fields.scaled("score", scale);
  } else {
    result.verdict = result.message.starts_with("Failed to run") ? Verdict::kRuntimeError : Verdict::kWrongAnswer;
  }
  return result;
}

ForeignRun read_pahcer_run(const Text& text, std::optional<Score> scale) {
  const json document = parse_result_json(text.content, {text.name, 1});
  const ResultFields top(document, {text.name});
  if (!top["cases"].is_array()) top.fail("this is neither one of pahcer's json/result_*.json nor a psytester *.res");
  const std::string started = top.text("start_time");
  const auto created = parse_timestamp(started);
  if (!created) top.fail("'start_time' must be like 2026-01-02T03:04:05+09:00, not " + quote(started));

  ForeignRun run{
      .comment = top.text("comment"), .created = *created, .origin = "pahcer:" + content_hash(json_line(document))};
  const std::string tag = top.text("tag_name");
  run.name = tag.empty() ? std::filesystem::path(text.name).stem().native() : tag.substr(tag.rfind('/') + 1);
  std::size_t index = 0;
  for (const json& item : top["cases"]) {
    const ResultFields fields(item, {text.name}, fmt::format("cases[{}]: ", index++));
    // pahcer lists a number whose input file is missing as a failed case.
    if (fields.text("error_message").starts_with("Failed to open input file")) continue;
    if (!run.cases.emplace(fields.count("seed"), pahcer_result(fields, scale)).second)
      fields.fail("its seed appears twice");
  }
  return run;
}

ForeignRun read_pahcer_bests(const Text& text, std::optional<Score> scale) {
  const json document = parse_result_json(text.content, {text.name, 1});
  const ResultFields fields(document, {text.name});
  ForeignRun run{.name = "pahcer-best",
                 .comment = "pahcer's best score of each case",
                 .origin = std::string(kBestsOrigin) + content_hash(json_line(document))};
  for (const auto& [key, value] : document.items()) {
    const auto number = parse_integer<Seed>(key);
    if (!number) fields.fail(quote(key) + " is not a seed");
    if (fields.count(key.c_str()) > 0) run.cases[*number] = {.score = fields.scaled(key.c_str(), scale)};
  }
  return run;
}

// Python's json module writes these words bare, which is not JSON. They become text, as a solver's own `nan` is.
constexpr const char* kNotFinite = "NaN|-?Infinity";

std::string quote_not_finite(std::string line) {
  static const RE2 kStringOrWord(fmt::format(R"re("((?:[^"\\]|\\.)*)"?|({}))re", kNotFinite));
  RE2::GlobalReplace(&line, kStringOrWord, R"("\1\2")");
  return line;
}

// psytester takes any score that is not above 0 for a failure.
Result psytester_result(const ResultFields& fields, std::optional<Score> scale) {
  if (fields["score"].is_null()) return {.verdict = Verdict::kRuntimeError, .message = "no score was recorded"};
  if (fields["score"].is_string() && RE2::FullMatch(fields.text("score"), kNotFinite))
    return {.verdict = Verdict::kWrongAnswer, .message = "a score of " + fields.text("score")};
  const double score = fields.number("score");
  if (score <= 0) return {.verdict = Verdict::kWrongAnswer, .message = "a score of " + real_to_string(score)};
  return {.score = fields.scaled("score", scale)};
}

ForeignRun read_psytester_run(const Text& text, std::optional<Score> scale) {
  ForeignRun run{.is_pahcers = false, .name = std::filesystem::path(text.name).stem()};
  std::string canonical;
  Tokenizer tokens(text);
  for (auto words = tokens.next_line(text.content.size()); !words.empty();
       words = tokens.next_line(text.content.size())) {
    const Place place{text.name, words.front().line};
    const std::string line =
        quote_not_finite({words.front().text.data(), words.back().text.data() + words.back().text.size()});
    const json record = parse_result_json(line, place);
    const ResultFields fields(record, place);
    Result result = psytester_result(fields, scale);
    const auto in_order = nlohmann::ordered_json::parse(line);
    for (const auto& [key, value] : in_order.items()) {
      if (key != "id" && key != "score")
        result.reported.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    run.cases[fields.count("id")] = std::move(result);  // as in psytester, a later line replaces an earlier one
    canonical += json_line(record);
  }
  run.origin = "psytester:" + content_hash(canonical);
  return run;
}

}  // namespace

ForeignRun read_foreign_run(const Text& text, std::optional<Score> scale) {
  require_utf8(text);
  if (Tokenizer(text).at_end()) throw InputError({text.name, 1}, "the file is empty, so it has no cases");
  const bool is_pahcers = text.name.ends_with(".json") || text.content.find(R"("cases")") != std::string::npos;
  const bool is_bests = std::filesystem::path(text.name).filename() == kPahcerBestsFile;
  const auto read = is_pahcers && !text.name.ends_with(".res") ? read_pahcer_run : read_psytester_run;
  ForeignRun run = is_bests ? read_pahcer_bests(text, scale) : read(text, scale);
  if (run.cases.empty() && !is_bests) throw InputError({text.name}, "the file has no cases that were run");
  if (run.cases.size() > kMostSeeds)
    throw InputError({text.name}, fmt::format("a run may have at most {} cases", kMostSeeds));
  return run;
}

std::optional<std::int64_t> parse_timestamp(const std::string& text) {
  std::tm time{};
  const char* const fraction = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &time);
  if (fraction == nullptr) return std::nullopt;
  const std::size_t zone = std::min(text.find_first_not_of(".0123456789", fraction - text.c_str()), text.size());
  std::tm offset{};
  const char* const end = strptime(text.c_str() + zone, "%z", &offset);
  if (end == nullptr || *end != '\0') return std::nullopt;
  return timegm(&time) - offset.tm_gmtoff;
}

std::string format_timestamp(std::int64_t seconds) {
  const std::time_t moment = seconds;
  std::tm time{};
  localtime_r(&moment, &time);
  std::string text = fmt::format("{:%Y-%m-%dT%H:%M:%S%z}", time);
  return text.insert(text.size() - 2, ":");
}

}  // namespace ahc
