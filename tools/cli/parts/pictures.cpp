#include "cli/parts/pictures.hpp"

#include <cstdlib>
#include <iostream>

#include "support/enum_names.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace ahc::cli {
namespace {

std::optional<std::string> browser_program() {
  if (const char* chosen = std::getenv("BROWSER"); chosen != nullptr && *chosen != '\0') return chosen;
  for (const char* opener : {"wslview", "xdg-open", "open"}) {
    if (auto program = find_on_path(opener)) return program;
  }
  return std::nullopt;
}

void open_in_browser(const fs::path& path) {
  const auto program = browser_program();
  // A browser that was not running yet stays in the foreground, so a shell puts it in the background.
  constexpr const char* kInBackground = R"(command -v "$1" && { "$1" "$2" >/dev/null 2>&1 & })";
  if (program && capture({{"sh", "-c", kInBackground, "sh", *program, fs::absolute(path)}}).status == 0) return;
  warn("found no browser to open the file with; set BROWSER to the name of one");
}

std::string svg_inside(const Text& page) {
  constexpr std::string_view kEndTag = "</svg>";
  const std::size_t begin = page.content.find("<svg");
  const std::size_t end = page.content.rfind(kEndTag);
  if (begin < end && end != std::string::npos) return page.content.substr(begin, end + kEndTag.size() - begin) + '\n';
  throw UsageError("the contest's own picture holds no SVG; give --out FILE.html");
}

}  // namespace

vis::ThemeChoice choose_theme(const Arguments& arguments) {
  constexpr EnumNames<vis::ThemeChoice, 3> kNames{"theme", {"auto", "light", "dark"}};
  return kNames.parse(arguments.text("theme").value_or("auto"));
}

vis::TerminalOptions terminal_options() {
  return {.width = static_cast<int>(terminal_width(Stream::kOutput).value_or(kDefaultTextWidth)),
          .colour = has_colour(Stream::kOutput)};
}

void mark_error(Walk& walk, const std::string& error) {
  if (!error.empty() && !walk.fault) walk.fault = {walk.steps.back().cell, error};
}

void deliver(const fs::path& path, std::string_view content, const Arguments& arguments) {
  write_file(path, content);
  say("wrote " + path.native());
  if (arguments.has("open")) open_in_browser(path);
}

void deliver_official_picture(const Workspace& workspace, const ChosenProblem& problem, const Text& input,
                              const std::optional<Text>& answer, const Arguments& arguments) {
  const std::optional<Text> picture = problem.rules->picture(input, answer);
  if (!picture) throw InputError(fmt::format("{} has no visualizer among its tools", problem.key.name));
  const fs::path own_kind = fs::path(picture->name).extension();
  const fs::path path = arguments.text("out").value_or(workspace.work_folder() / ("picture" + own_kind.native()));
  const bool needs_cutting = path.extension() == ".svg" && own_kind != ".svg";
  deliver(path, needs_cutting ? svg_inside(*picture) : picture->content, arguments);
}

void show_answer(const Workspace& workspace, const ChosenProblem& problem, const Text& input, const Text& answer,
                 const Result& result, const Arguments& arguments) {
  if (std::optional<Scene> scene = problem.rules->scene(input, answer)) {
    if (result.verdict == Verdict::kWrongAnswer) mark_error(scene->walk, result.message);
    std::cout << vis::paint_terminal(*scene, terminal_options()) << std::flush;
    return;
  }
  try {
    deliver_official_picture(workspace, problem, input, answer, arguments);
  } catch (const InputError& no_picture) {
    warn(no_picture.what());  // the verdict is still to come, and matters more
  }
}

}  // namespace ahc::cli
