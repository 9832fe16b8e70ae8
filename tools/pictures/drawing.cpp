#include "pictures/drawing.hpp"

#include "batch/verdict.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "visualizer/trace_reader.hpp"

namespace ahc {
namespace {

// An answer that was not run is judged. Its text is kept for the web visualizer, if that is wanted.
vis::ShownAnswer drawn(const CaseOnShow& shown, const AnswerOnShow& answer, bool keeps_text, vis::Replay& replay) {
  const Problem& problem = *shown.problem.rules;
  const Result result = answer.result ? *answer.result : result_of(problem.judge(shown.input, answer.text));
  vis::ShownAnswer picture{answer.text.name, outcome_of(result)};
  draw_answer(problem, shown.input, answer.text, replay.boards, picture);
  if (keeps_text) picture.text = answer.text.content;
  return picture;
}

std::vector<vis::TraceRecord> records_of(const Text& trace, std::size_t most) {
  std::vector<vis::TraceRecord> records = vis::read_trace(trace, most);
  const fs::path lines = trace.name + kTraceLinesSuffix;
  if (fs::is_regular_file(lines) && !fs::is_empty(lines)) vis::restore_line_breaks(records, read_file(lines));
  return records;
}

Text on_one_line(Text answer) {
  if (!answer.content.empty()) std::replace(answer.content.begin(), answer.content.end() - 1, '\n', ' ');
  return answer;
}

// A picture by the contest's own tool may take megabytes.
std::size_t most_records_like(const vis::ShownAnswer& sample) {
  constexpr std::size_t kMostPictureBytes = 64 * kMebibyte;
  if (!sample.walks.empty()) return vis::kMostTraceRecords;
  return std::clamp<std::size_t>(kMostPictureBytes / (sample.page.size() + 1), 2, kMostOfficialPictures);
}

void add_search(const CaseOnShow& shown, const Text& trace, bool keeps_texts, vis::Replay& replay) {
  // A trace that marks no line breaks is read as a word on each line. A tool may want all on one line instead.
  const auto is_right = [&](const Text& answer) { return shown.problem.rules->judge(shown.input, answer).accepted(); };
  const Text last{trace.name, records_of(trace, 2).back().answer};
  const bool is_one_line = !is_right(last) && is_right(on_one_line(last));
  const auto draw = [&](const Text& answer) {
    return drawn(shown, {is_one_line ? on_one_line(answer) : answer}, keeps_texts, replay);
  };
  for (const auto& [seconds, answer] : records_of(trace, most_records_like(draw(last))))
    replay.search.emplace_back(draw({trace.name, answer})).seconds = seconds;
  const auto wrong = std::ranges::count_if(replay.search, &vis::Outcome::is_rejected, &vis::ShownAnswer::outcome);
  if (wrong > 0) {
    warn(fmt::format("{}: {} of its {} answers are wrong on this input. In a trace, write a tab for each line break",
                     trace.name, wrong, replay.search.size()));
  }
  if (shown.answers.empty()) return;

  // The solver's own answer gets no board of its own if the trace ends with it, or if a rival needs that board.
  const bool is_last = vis::words_of(shown.answers.front().text.content) == vis::words_of(last.content);
  if (!is_last && replay.answers.size() == 1) return;
  replay.answers.front().seconds = replay.search.back().seconds;
  if (is_last) replay.search.pop_back();
  replay.search.push_back(std::move(replay.answers.front()));
  replay.answers.erase(replay.answers.begin());
}

void refuse_for_official_picture(const char* option, const auto& given) {
  if (given) throw UsageError(fmt::format("--{} cannot be used when the contest's own tool draws the picture", option));
}

void refuse_scene_options(const DrawingRequest& request) {
  refuse_for_official_picture("maze", request.maze);
  refuse_for_official_picture("step", request.step);
  refuse_for_official_picture("at", request.close_up);
  refuse_for_official_picture("width", request.width);
}

std::optional<Cell> choose_close_up(const std::optional<std::string>& written, const Grid& grid) {
  if (!written) return std::nullopt;
  const std::size_t comma = written->find(',');
  const int row = parse_integer<int>(written->substr(0, comma)).value_or(-1);
  const int column = parse_integer<int>(written->substr(comma + 1)).value_or(-1);
  if (comma != std::string::npos && grid.contains(row, column)) return grid.cell_at(row, column);
  throw UsageError(
      fmt::format("--at takes ROW,COLUMN from 0,0 to {},{}, not {}", grid.rows - 1, grid.columns - 1, quote(*written)));
}

std::size_t first_board_with_fault(const vis::ShownAnswer& answer) {
  const auto faulty = std::ranges::find_if(answer.walks, [](const Walk& walk) { return walk.fault.has_value(); });
  return faulty == answer.walks.end() ? 0 : faulty - answer.walks.begin();
}

void choose_moment(const DrawingRequest& request, vis::Replay& replay) {
  const vis::ShownAnswer& first = replay.search.empty() ? replay.answers.front() : replay.search.back();
  const std::size_t board = request.maze
                                ? whole_option_value<std::size_t>("maze", *request.maze, 1, replay.boards.size()) - 1
                                : first_board_with_fault(first);
  std::size_t last = first.walks.at(board).last_step();
  for (const vis::ShownAnswer& answer : replay.answers) last = std::max(last, answer.walks.at(board).last_step());
  replay.board = board;
  if (request.step) replay.step = whole_option_value<std::size_t>("step", *request.step, 0, last);
}

std::string paint(const vis::Replay& replay, bool has_answer, const DrawingRequest& request) {
  if (request.kind == PictureKind::kHtml) return vis::paint_html(replay);
  const vis::ShownAnswer& answer = replay.answers.front();
  const Scene scene{replay.boards[replay.board.value()], answer.walks[replay.board.value()]};
  if (request.kind == PictureKind::kSvg) {
    return vis::paint_svg(
        scene, {replay.title + (has_answer ? ", " + answer.name : ""), replay.step, replay.theme, answer.outcome});
  }
  const auto room = static_cast<int>(terminal_width(Stream::kOutput).value_or(kDefaultTextWidth));
  return vis::paint_terminal(scene, {request.width.value_or(room), has_colour(Stream::kOutput), replay.step,
                                     choose_close_up(request.close_up, scene.board.grid), answer.outcome});
}

// The tool's own file cannot show the verdict, so that is said beside it.
Picture draw_with_official_tool(const Workspace& workspace, const CaseOnShow& shown, const DrawingRequest& request) {
  refuse_for_official_picture("theme", request.theme);
  const AnswerOnShow* const answer = shown.answers.empty() ? nullptr : &shown.answers.front();
  if (answer != nullptr && answer->result && answer->result->verdict != Verdict::kAccepted)
    warn(outcome_of(*answer->result).explanation());
  const std::optional<Text> text = answer != nullptr ? std::optional(answer->text) : std::nullopt;
  const Text picture = shown.problem.rules->picture(shown.input, text);
  const fs::path path =
      request.file.value_or(workspace.work_folder() / ("picture" + fs::path(picture.name).extension().native()));
  return {convert_picture(picture, path.extension()), path};
}

}  // namespace

vis::Replay requested_replay(const CaseOnShow& shown, const DrawingRequest& request, bool keeps_texts) {
  vis::Replay replay{.title = shown.problem.key.name + ", " + shown.input.name,
                     .is_higher_better = shown.problem.rules->objective() == Objective::kMaximise,
                     .theme = request.theme.value_or(vis::ThemeChoice::kAuto)};
  for (const AnswerOnShow& answer : shown.answers) replay.answers.push_back(drawn(shown, answer, keeps_texts, replay));
  if (request.trace) {
    const fs::path plots = request.trace->native() + kTracePlotsSuffix;
    if (fs::is_regular_file(plots)) replay.plots = vis::read_plots(read_file(plots));
    const Text trace = read_file(*request.trace);
    if (trace.content.empty() && !replay.plots.empty() && !replay.answers.empty()) {
      // The solver traced no answers, so its search has only the last.
      replay.search.push_back(std::move(replay.answers.front()));
      replay.search.back().seconds = replay.plots.back().seconds;
      replay.answers.erase(replay.answers.begin());
    } else {
      add_search(shown, trace, keeps_texts, replay);
    }
  } else if (replay.answers.empty()) {
    replay.answers.push_back({.name = "no answer", .text = ""});
    draw_answer(*shown.problem.rules, shown.input, std::nullopt, replay.boards, replay.answers.front());
  }
  if (replay.boards.empty()) {
    refuse_scene_options(request);
  } else {
    choose_moment(request, replay);
  }
  return replay;
}

Picture draw_case(const Workspace& workspace, CaseOnShow shown, const DrawingRequest& request) {
  const Problem& problem = *shown.problem.rules;
  const bool has_scenes = !problem.scenes(shown.input, std::nullopt).empty();
  if (!has_scenes) refuse_scene_options(request);
  if (has_scenes && request.kind == PictureKind::kPng)
    throw UsageError("--out takes FILE.svg or FILE.html for this problem");

  // The exit status tells whether the answer is wrong, whatever else happened to its solver.
  bool is_wrong = false;
  if (!shown.answers.empty()) {
    AnswerOnShow& own = shown.answers.front();
    const Judgement judgement = problem.judge(shown.input, own.text);
    is_wrong = !judgement.accepted();
    if (!own.result) own.result = result_of(judgement);
  }
  Picture picture;
  if (has_scenes || request.rival || request.trace) {
    const vis::Replay replay = requested_replay(shown, request, false);
    const std::string& obstacle = (replay.search.empty() ? replay.answers : replay.search).back().obstacle;
    if (!obstacle.empty()) warn("a picture is missing from the page: " + obstacle);
    picture.content = paint(replay, !shown.answers.empty(), request);
    if (request.kind != PictureKind::kTerminal)
      picture.file = request.file.value_or(workspace.work_folder() / "picture.html");
  } else {
    picture = draw_with_official_tool(workspace, shown, request);
  }
  picture.shows_wrong_answer = is_wrong;
  return picture;
}

}  // namespace ahc
