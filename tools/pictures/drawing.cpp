#include "pictures/drawing.hpp"

#include <algorithm>
#include <utility>

#include "batch/verdict.hpp"
#include "pictures/answer_drawing.hpp"
#include "pictures/case_replay.hpp"
#include "pictures/picture_formats.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "support/usage_error.hpp"
#include "visualizer/svg_painter.hpp"
#include "visualizer/terminal_painter.hpp"

namespace ahc {
namespace {

Picture official_file(const Workspace& workspace, const Text& picture, const std::optional<fs::path>& file) {
  const fs::path path =
      file.value_or(workspace.work_folder() / ("picture" + fs::path(picture.name).extension().native()));
  return {convert_picture(picture, path.extension()), path};
}

template <class Value>
void refuse_for_official_picture(const char* option, const std::optional<Value>& given) {
  if (given) throw UsageError(fmt::format("--{} cannot be used when the contest's own tool draws the picture", option));
}

void refuse_scene_options(const DrawingRequest& request) {
  refuse_for_official_picture("maze", request.maze);
  refuse_for_official_picture("step", request.step);
  refuse_for_official_picture("at", request.close_up);
  refuse_for_official_picture("width", request.width);
}

vis::TerminalOptions terminal_options() {
  return {.width = static_cast<int>(terminal_width(Stream::kOutput).value_or(kDefaultTextWidth)),
          .colour = has_colour(Stream::kOutput)};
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
  vis::TerminalOptions options = terminal_options();
  options.width = request.width.value_or(options.width);
  options.step = replay.step;
  options.close_up = choose_close_up(request.close_up, scene.board.grid);
  options.outcome = answer.outcome;
  return vis::paint_terminal(scene, options);
}

// The tool's own file cannot show the verdict, so that is said beside it.
Picture draw_with_official_tool(const Workspace& workspace, const CaseOnShow& shown, const DrawingRequest& request) {
  refuse_for_official_picture("theme", request.theme);
  const AnswerOnShow* const answer = shown.answers.empty() ? nullptr : &shown.answers.front();
  if (answer != nullptr && answer->result && answer->result->verdict != Verdict::kAccepted)
    warn(outcome_of(*answer->result).explanation());
  const std::optional<Text> text = answer != nullptr ? std::optional(answer->text) : std::nullopt;
  return official_file(workspace, official_picture(*shown.problem.rules, shown.input, text), request.file);
}

}  // namespace

vis::Replay requested_replay(const CaseOnShow& shown, const DrawingRequest& request, bool keeps_texts) {
  vis::Replay replay =
      replay_of(shown, request.trace ? std::optional(read_file(*request.trace)) : std::nullopt, keeps_texts);
  replay.theme = request.theme.value_or(vis::ThemeChoice::kAuto);
  if (replay.boards.empty()) {
    refuse_scene_options(request);
  } else {
    choose_moment(request, replay);
  }
  return replay;
}

Picture draw_case(const Workspace& workspace, const DrawingRequest& request) {
  CaseOnShow shown = find_case_to_show(workspace, request.shown, request.rival);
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

Picture draw_single_case(const Workspace& workspace, const SingleCase& done) {
  const Problem& problem = *done.problem.rules;
  const Text answer{"the answer", done.attempt.answer};
  if (problem.scenes(done.input, std::nullopt).empty())
    return official_file(workspace, official_picture(problem, done.input, answer), std::nullopt);
  vis::Replay replay{.title = "", .answers = {{answer.name, outcome_of(done.result)}}};
  draw_answer(problem, done.input, answer, replay.boards, replay.answers.front());
  choose_moment({}, replay);
  return {paint(replay, true, {})};
}

}  // namespace ahc
