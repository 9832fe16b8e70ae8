#include "cli/options.hpp"
#include "cli/output.hpp"
#include "serve/serving.hpp"
#include "support/format.hpp"

namespace ahc::cli {
namespace {

void refuse_picture_options(const Arguments& arguments, std::initializer_list<const char*> options, const char* why) {
  for (const char* option : options) {
    if (arguments.has(option)) throw UsageError(fmt::format("--{} {}", option, why));
  }
}

PictureKind parse_picture_kind(const Arguments& arguments) {
  const auto out = arguments.text("out");
  arguments.expect_at_most_one_of({"web", "out"});
  arguments.expect_at_most_one_of({"web", "json"});
  if (!arguments.has("web")) refuse_picture_options(arguments, {"port"}, "can only be used with --web");
  if (!out && !arguments.has("web") && !arguments.has("open") && !arguments.has("against") && !arguments.has("trace")) {
    return PictureKind::kTerminal;
  }
  refuse_picture_options(arguments, {"at", "width"}, "can only be used for a picture in the terminal");
  if (!out || out->ends_with(".html")) return PictureKind::kHtml;
  const bool is_png = out->ends_with(".png");
  if (!is_png && !out->ends_with(".svg")) throw UsageError("--out takes FILE.svg or FILE.html, not " + quote(*out));
  refuse_picture_options(arguments, {"against", "trace"}, "needs an HTML page. Add --out FILE.html");
  return is_png ? PictureKind::kPng : PictureKind::kSvg;
}

CaseToShow take_case_to_show(Arguments& arguments) {
  const auto& operands = arguments.operands();
  const std::optional<CaseName> name = parse_case_name(arguments);
  if (arguments.has("set") && (name || operands.empty())) {
    throw UsageError("--set can only be used with an input file. A case of a run already has its settings");
  }
  if (name) return CaseOfRun{arguments.take_optional_operand().value_or("last"), *name};
  if (operands.empty()) return LatestCase{};
  const bool starts_with_file =
      operands.size() < 3 && (operands.front() == "-" || fs::is_regular_file(operands.front()));
  const auto seed = fs::exists(operands.back()) ? std::nullopt : parse_integer<Seed>(operands.back());
  if (seed && !starts_with_file && operands.size() < 3 && !arguments.has("set")) {
    CaseOfSeed shown{arguments.take_optional_operand(1), *seed};
    arguments.take_all_operands();
    return shown;
  }
  const auto problem = starts_with_file ? std::nullopt : arguments.take_optional_operand(1);
  if (!starts_with_file && !problem)
    throw UsageError(quote(operands.front()) + " is not a file. If it is a run, add a seed after it");
  CaseOfFiles files{{problem, arguments.assignments("set")}, read_operand(arguments.take_operand("INPUT")), {}};
  if (const auto answer = arguments.take_optional_operand()) files.answer = read_operand(*answer);
  return files;
}

int vis_command(Arguments& arguments) {
  constexpr int kNarrowest = 10;
  constexpr int kWidest = 100'000;
  const PictureKind kind = parse_picture_kind(arguments);
  const DrawingRequest request{.shown = take_case_to_show(arguments),
                               .kind = kind,
                               .file = arguments.text("out"),
                               .rival = arguments.text("against"),
                               .trace = arguments.text("trace"),
                               .theme = parse_theme(arguments),
                               .maze = arguments.text("maze"),
                               .step = arguments.text("step"),
                               .close_up = arguments.text("at"),
                               .width = arguments.integer("width", kNarrowest, kWidest)};
  arguments.expect_no_more_operands();
  const Workspace workspace = open_workspace(arguments);
  if (arguments.has("web")) {
    serve_case(workspace, request, {.port = arguments.integer("port", 0, kLargestPort), .opens_browser = true});
    return kExitDone;
  }
  const Picture picture = draw_case(workspace, find_case_to_show(workspace, request.shown, request.rival), request);
  print_json(show_picture(workspace, picture, arguments.has("open")));
  return picture.shows_wrong_answer ? kExitFailed : kExitDone;
}

const Registration kVis({
    .name = "vis",
    .topic = Topic::kDaily,
    .summary = "draw a case in the terminal, as an SVG picture, or as an HTML page that replays it",
    .usage = "[[RUN] N | PROBLEM INPUT [ANSWER]] [--out FILE.svg|FILE.html | --web]",
    .example = "vis last 3 --against prev --open",
    .options = join({kCaseOptions,
                     {{"out", "FILE", "write FILE.svg or FILE.html, or FILE.png if the contest's tool draws a PNG"},
                      {"web", "", "open the case in the contest's web visualizer; press Ctrl-C to stop the server"},
                      kPortOption,
                      {"step", "N", "show the state after this many steps"},
                      {"maze", "N", "if the file has several mazes, show this one"},
                      {"against", "ANSWER|RUN", "HTML only: also show this answer, and mark the differences"},
                      {"trace", "FILE", "HTML only: replay the search that a solver recorded with --trace"},
                      {"at", "ROW,COLUMN", "terminal only: zoom in on the cells around this cell"},
                      {"width", "N", "terminal only: the picture's width in columns"},
                      kSetOption},
                     kPictureFileOptions}),
    .run = vis_command,
});

}  // namespace
}  // namespace ahc::cli
