
#include <algorithm>
#include <iostream>

#include "cli/parts/case_on_show.hpp"
#include "cli/parts/pictures.hpp"
#include "cli/parts/run_names.hpp"
#include "cli/parts/subcommand.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/terminal.hpp"
#include "visualizer/html_painter.hpp"
#include "visualizer/svg_painter.hpp"
#include "visualizer/trace_reader.hpp"

namespace ahc::cli {
namespace {

enum class PictureKind : std::uint8_t { kTerminal, kSvg, kHtml };

void refuse_picture_options(const Arguments& arguments, std::initializer_list<const char*> options, const char* why) {
  for (const char* option : options) {
    if (arguments.has(option)) throw UsageError(fmt::format("--{} {}", option, why));
  }
}

PictureKind choose_picture_kind(const Arguments& arguments) {
  const auto out = arguments.text("out");
  if (!out && !arguments.has("open") && !arguments.has("against") && !arguments.has("trace")) {
    return PictureKind::kTerminal;
  }
  refuse_picture_options(arguments, {"at", "width"}, "is for the terminal's picture");
  if (!out || out->ends_with(".html")) return PictureKind::kHtml;
  if (!out->ends_with(".svg")) throw UsageError("--out takes FILE.svg or FILE.html, not " + quote(*out));
  refuse_picture_options(arguments, {"against", "trace"}, "needs a page: give --out FILE.html");
  return PictureKind::kSvg;
}

std::optional<Cell> choose_close_up(const Arguments& arguments, const Grid& grid) {
  const auto written = arguments.text("at");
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

std::size_t choose_step(const Arguments& arguments, const vis::Replay& replay) {
  std::size_t last = replay.search.empty() ? 0 : replay.search.back().walk.last_step();
  for (const vis::NamedWalk& named : replay.walks) last = std::max(last, named.walk.last_step());
  return arguments.integer<std::size_t>("step", 0, last).value_or(kLastStep);
}

void print_picture(const Scene& scene, std::size_t step, const Arguments& arguments) {
  constexpr int kNarrowest = 10;
  constexpr int kWidest = 100'000;
  vis::TerminalOptions options = terminal_options();
  options.width = arguments.integer<int>("width", kNarrowest, kWidest).value_or(options.width);
  options.step = step;
  options.close_up = choose_close_up(arguments, scene.board.grid);
  std::cout << vis::paint_terminal(scene, options);
}

int draw_case(Arguments& arguments) {
  const Workspace workspace(arguments);
  const PictureKind kind = choose_picture_kind(arguments);
  const CaseOnShow shown = choose_case_to_show(workspace, arguments);
  const std::optional<Text> answer = shown.answers.empty() ? std::nullopt : std::optional(shown.answers.front().text);
  const std::optional<Scene> scene = shown.problem.rules->scene(shown.input, answer);
  if (!scene) {
    refuse_picture_options(arguments, {"step", "at", "width", "against", "trace", "theme"},
                           "does not apply to a picture by the contest's own tool");
    deliver_official_picture(workspace, shown.problem, shown.input, answer, arguments);
    const std::string error = answer ? shown.problem.rules->judge(shown.input, *answer).error : "";
    if (error.empty()) return kExitDone;
    warn("the answer is wrong: " + error);
    return kExitFailed;
  }

  vis::Replay replay{shown.problem.key.name + ", " + shown.input.name, scene->board};
  replay.theme = choose_theme(arguments);
  add_answers(shown, replay);
  const bool is_rejected = !replay.walks.empty() && replay.walks.front().walk.fault;
  if (const auto trace = arguments.text("trace")) add_search(shown, read_file(*trace), replay);
  if (replay.walks.empty() && replay.search.empty()) replay.walks.push_back({"no answer", scene->walk});
  replay.step = choose_step(arguments, replay);

  const fs::path path = arguments.text("out").value_or(workspace.work_folder() / "picture.html");
  if (kind == PictureKind::kHtml) {
    deliver(path, vis::paint_html(replay), arguments);
  } else if (const Scene first{replay.board, replay.walks.front().walk}; kind == PictureKind::kSvg) {
    const std::string title = replay.title + (answer ? ", " + answer->name : "");
    deliver(path, vis::paint_svg(first, {title, replay.step, replay.theme}), arguments);
  } else {
    print_picture(first, replay.step, arguments);
  }
  return is_rejected ? kExitFailed : kExitDone;
}

const Registration kVis({
    .name = "vis",
    .topic = Topic::kDaily,
    .summary = "draw a case in the terminal, as an SVG picture, or as a page that replays it",
    .usage = "[PROBLEM INPUT [ANSWER] | RUN --seed N] [--out FILE.svg|FILE.html]",
    .example = "vis last --seed 3 --against prev --open",
    .options = join({kCaseOptions,
                     {{"out", "FILE", "write FILE.svg or FILE.html"},
                      {"step", "N", "show the moment after this many steps"},
                      {"against", "ANSWER|RUN", "in a page, show another answer beside it, and where they differ"},
                      {"trace", "FILE", "in a page, replay the search that a solver recorded with --trace"},
                      {"at", "ROW,COLUMN", "in the terminal, look closely at the cells around this one"},
                      {"width", "N", "in the terminal, fit this many columns"},
                      kSetOption},
                     kPictureFileOptions}),
    .run = draw_case,
});

}  // namespace
}  // namespace ahc::cli
