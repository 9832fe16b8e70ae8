#include "pictures/drawing.hpp"

#include <algorithm>
#include <utility>

#include "pictures/picture_formats.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "support/usage_error.hpp"
#include "visualizer/html_painter.hpp"
#include "visualizer/svg_painter.hpp"
#include "visualizer/terminal_painter.hpp"
#include "visualizer/trace_reader.hpp"

namespace ahc {
namespace {

Picture official_picture(const Workspace& workspace, const ChosenProblem& problem, const Text& input,
                         const std::optional<Text>& answer, const std::optional<fs::path>& file) {
  const std::optional<Text> picture = problem.rules->picture(input, answer);
  if (!picture) throw InputError(fmt::format("{} has no visualizer among its tools", problem.key.name));
  const fs::path path =
      file.value_or(workspace.work_folder() / ("picture" + fs::path(picture->name).extension().native()));
  return {convert_picture(*picture, path.extension()), path};
}

void refuse_scene_options(const DrawingRequest& request) {
  const auto refuse = [](const char* option, const auto& given) {
    if (given) throw UsageError(fmt::format("--{} does not apply to a picture by the contest's own tool", option));
  };
  refuse("step", request.step);
  refuse("at", request.close_up);
  refuse("width", request.width);
  refuse("against", request.rival);
  refuse("trace", request.trace);
  refuse("theme", request.theme);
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

Walk walk_on_board(const CaseOnShow& shown, const SceneBoard& board, const Text& answer) {
  Scene scene = *shown.problem.rules->scene(shown.input, answer);
  if (scene.board != board) throw InputError({answer.name}, "this answer's picture is of another part of the input");
  return std::move(scene.walk);
}

void add_answers(const CaseOnShow& shown, vis::Replay& replay) {
  for (const auto& [answer, remark] : shown.answers) {
    Walk walk = walk_on_board(shown, replay.board, answer);
    mark_error(walk, shown.problem.rules->judge(shown.input, answer).error);
    if (!remark.empty()) walk.remark = remark;
    replay.walks.push_back({answer.name, std::move(walk)});
  }
}

void add_search(const CaseOnShow& shown, const Text& trace, vis::Replay& replay) {
  for (auto& [seconds, answer] : vis::read_trace(trace)) {
    replay.search.push_back({seconds, walk_on_board(shown, replay.board, {trace.name, std::move(answer)})});
  }
  const auto is_wrong = [](const vis::TimedWalk& record) { return record.walk.fault.has_value(); };
  if (const auto wrong = std::ranges::count_if(replay.search, is_wrong); wrong > 0) {
    warn(fmt::format("{}: {} of its {} answers are wrong on this input", trace.name, wrong, replay.search.size()));
  }
  // The search's own answer is its last record, and needs no second board.
  const std::vector<WalkStep>& found = replay.search.back().walk.steps;
  if (!replay.walks.empty() && replay.walks.front().walk.steps == found) replay.walks.erase(replay.walks.begin());
  if (replay.walks.size() > 1)
    throw UsageError("a page has two boards: the search, and one answer that is not its own");
}

std::size_t choose_step(const std::optional<std::string>& written, const vis::Replay& replay) {
  std::size_t last = replay.search.empty() ? 0 : replay.search.back().walk.last_step();
  for (const vis::NamedWalk& named : replay.walks) last = std::max(last, named.walk.last_step());
  return written ? whole_option_value<std::size_t>("step", *written, 0, last) : kLastStep;
}

std::string paint(const vis::Replay& replay, const std::optional<Text>& answer, const DrawingRequest& request) {
  if (request.kind == PictureKind::kHtml) return vis::paint_html(replay);
  const Scene first{replay.board, replay.walks.front().walk};
  if (request.kind == PictureKind::kSvg) {
    return vis::paint_svg(first, {replay.title + (answer ? ", " + answer->name : ""), replay.step, replay.theme});
  }
  vis::TerminalOptions options = terminal_options();
  options.width = request.width.value_or(options.width);
  options.step = replay.step;
  options.close_up = choose_close_up(request.close_up, first.board.grid);
  return vis::paint_terminal(first, options);
}

}  // namespace

Picture draw_case(const Workspace& workspace, const DrawingRequest& request) {
  const CaseOnShow shown = find_case_to_show(workspace, request.shown, request.rival);
  const std::optional<Text> answer = shown.answers.empty() ? std::nullopt : std::optional(shown.answers.front().text);
  const std::optional<Scene> scene = shown.problem.rules->scene(shown.input, answer);
  if (!scene) {
    refuse_scene_options(request);
    Picture picture = official_picture(workspace, shown.problem, shown.input, answer, request.file);
    const std::string error = answer ? shown.problem.rules->judge(shown.input, *answer).error : "";
    picture.shows_wrong_answer = !error.empty();
    if (picture.shows_wrong_answer) warn("the answer is wrong: " + error);
    return picture;
  }

  if (request.kind == PictureKind::kPng) throw UsageError("--out takes FILE.svg or FILE.html for this problem");
  vis::Replay replay{shown.problem.key.name + ", " + shown.input.name, scene->board};
  replay.theme = request.theme.value_or(vis::ThemeChoice::kAuto);
  add_answers(shown, replay);
  const bool is_rejected = !replay.walks.empty() && replay.walks.front().walk.fault;
  if (request.trace) add_search(shown, read_file(*request.trace), replay);
  if (replay.walks.empty() && replay.search.empty()) replay.walks.push_back({"no answer", scene->walk});
  replay.step = choose_step(request.step, replay);
  Picture picture{.content = paint(replay, answer, request), .shows_wrong_answer = is_rejected};
  if (request.kind != PictureKind::kTerminal)
    picture.file = request.file.value_or(workspace.work_folder() / "picture.html");
  return picture;
}

Picture draw_single_case(const Workspace& workspace, const SingleCase& done) {
  const Text answer{"the answer", done.attempt.answer};
  std::optional<Scene> scene = done.problem.rules->scene(done.input, answer);
  if (!scene) return official_picture(workspace, done.problem, done.input, answer, std::nullopt);
  if (done.result.verdict == Verdict::kWrongAnswer) mark_error(scene->walk, done.result.message);
  return {vis::paint_terminal(*scene, terminal_options())};
}

void mark_error(Walk& walk, const std::string& error) {
  if (!error.empty() && !walk.fault) walk.fault = {walk.steps.back().cell, error};
}

}  // namespace ahc
