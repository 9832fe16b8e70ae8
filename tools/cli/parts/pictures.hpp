// What the commands that draw have in common: `vis`, `report` and `run --show`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cli/parts/workspace.hpp"
#include "visualizer/terminal_painter.hpp"
#include "visualizer/theme.hpp"

namespace ahc::cli {

inline const Options kPictureFileOptions{
    {"open", "", "show the written file in the browser"},
    {"theme", "NAME", "light, dark, or auto to follow the reader's system (the default)"},
};

vis::ThemeChoice choose_theme(const Arguments& arguments);

// The width and colour that standard output has.
vis::TerminalOptions terminal_options();

// Some wrong answers break no rule on the way, as a route that is too long. Their error is marked at the walk's end.
void mark_error(Walk& walk, const std::string& error);

// Writes the file, says so, and shows it if --open is given.
void deliver(const std::filesystem::path& path, std::string_view content, const Arguments& arguments);

// The contest's own picture, for a problem with no Scene. Without --out, it goes to the workspace's work folder.
void deliver_official_picture(const Workspace& workspace, const ChosenProblem& problem, const Text& input,
                              const std::optional<Text>& answer, const Arguments& arguments);

// For `ahc run --show`.
void show_answer(const Workspace& workspace, const ChosenProblem& problem, const Text& input, const Text& answer,
                 const Result& result, const Arguments& arguments);

}  // namespace ahc::cli
