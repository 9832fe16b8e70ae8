#include "pictures/case_replay.hpp"

#include <algorithm>

#include "batch/verdict.hpp"
#include "pictures/answer_drawing.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "visualizer/trace_reader.hpp"

namespace ahc {
namespace {

std::vector<vis::TraceRecord> records_of(const Text& trace, std::size_t most) {
  std::vector<vis::TraceRecord> records = vis::read_trace(trace, most);
  const fs::path lines = trace.name + vis::kTraceLinesSuffix;
  if (fs::is_regular_file(lines) && !fs::is_empty(lines)) vis::restore_line_breaks(records, read_file(lines));
  return records;
}

class ReplayMaker {
 public:
  ReplayMaker(const CaseOnShow& shown, bool keeps_texts)
      : shown_(shown), problem_(*shown.problem.rules), keeps_texts_(keeps_texts) {}

  vis::Replay make(const std::optional<Text>& trace) && {
    replay_.title = shown_.problem.key.name + ", " + shown_.input.name;
    replay_.is_higher_better = problem_.objective() == Objective::kMaximise;
    for (const AnswerOnShow& answer : shown_.answers) replay_.answers.push_back(drawn(answer));
    if (trace) add_search(*trace);
    if (replay_.answers.empty() && !trace) {
      vis::ShownAnswer& none = replay_.answers.emplace_back(vis::ShownAnswer{.name = "no answer", .text = ""});
      draw_answer(problem_, shown_.input, std::nullopt, replay_.boards, none);
    }
    return std::move(replay_);
  }

 private:
  vis::ShownAnswer drawn(const AnswerOnShow& answer) {
    const Result result = answer.result ? *answer.result : result_of(problem_.judge(shown_.input, answer.text));
    vis::ShownAnswer shown{answer.text.name, outcome_of(result)};
    draw_answer(problem_, shown_.input, answer.text, replay_.boards, shown);
    if (keeps_texts_) shown.text = answer.text.content;
    return shown;
  }

  // A trace that marks no line breaks is read as a word on each line. A tool may want all on one line instead.
  bool wants_one_line(const Text& last) const {
    return !problem_.judge(shown_.input, last).accepted() && problem_.judge(shown_.input, on_one_line(last)).accepted();
  }

  static Text on_one_line(Text answer) {
    if (!answer.content.empty()) std::replace(answer.content.begin(), answer.content.end() - 1, '\n', ' ');
    return answer;
  }

  // Each picture by the contest's own tool takes a process, and may take megabytes.
  std::size_t most_records(const Text& last) {
    constexpr std::size_t kMostPictures = 200;
    constexpr std::size_t kMostPictureBytes = 64 * kMebibyte;
    const vis::ShownAnswer sample = drawn({last});
    if (!sample.walks.empty()) return vis::kMostTraceRecords;
    return std::clamp<std::size_t>(kMostPictureBytes / (sample.page.size() + 1), 2, kMostPictures);
  }

  void add_search(const Text& trace) {
    const Text last{trace.name, records_of(trace, 2).back().answer};
    const bool is_one_line = wants_one_line(last);
    const auto laid_out = [&](const Text& answer) { return is_one_line ? on_one_line(answer) : answer; };
    for (const auto& [seconds, answer] : records_of(trace, most_records(laid_out(last)))) {
      replay_.search.push_back(drawn({laid_out({trace.name, answer})}));
      replay_.search.back().seconds = seconds;
    }
    const auto wrong = std::ranges::count_if(replay_.search, &vis::Outcome::is_rejected, &vis::ShownAnswer::outcome);
    if (wrong > 0) {
      warn(fmt::format("{}: {} of its {} answers are wrong on this input. In a trace, write a tab for each line break",
                       trace.name, wrong, replay_.search.size()));
    }
    if (!shown_.answers.empty()) end_search_with_own_answer(last);
  }

  // The solver's own answer gets no board of its own if the trace ends with it, or if a rival needs that board.
  void end_search_with_own_answer(const Text& last) {
    const bool is_last = vis::words_of(shown_.answers.front().text.content) == vis::words_of(last.content);
    if (!is_last && replay_.answers.size() == 1) return;
    vis::ShownAnswer& own = replay_.answers.front();
    own.seconds = replay_.search.back().seconds;
    if (is_last) replay_.search.pop_back();
    replay_.search.push_back(std::move(own));
    replay_.answers.erase(replay_.answers.begin());
  }

  const CaseOnShow& shown_;
  const Problem& problem_;
  bool keeps_texts_;
  vis::Replay replay_;
};

}  // namespace

vis::Replay replay_of(const CaseOnShow& shown, const std::optional<Text>& trace, bool keeps_texts) {
  return ReplayMaker(shown, keeps_texts).make(trace);
}

}  // namespace ahc
