// Draws a case, through its Scene or with the contest's own tool: `ahc vis` and `ahc run --show`.
#pragma once

#include "pictures/case_on_show.hpp"

namespace ahc {

enum class PictureKind : std::uint8_t { kTerminal, kSvg, kHtml, kPng };

struct DrawingRequest {
  CaseToShow shown{};
  PictureKind kind = PictureKind::kTerminal;
  std::optional<std::filesystem::path> file{};  // by default one in the work folder

  std::optional<std::string> rival{};
  std::optional<std::filesystem::path> trace{};
  std::optional<vis::ThemeChoice> theme{};

  // The contest's own tool takes none of these. The texts are as written: the picture sets their ranges.
  std::optional<std::string> maze{};
  std::optional<std::string> step{};
  std::optional<std::string> close_up{};
  std::optional<int> width{};
};

struct Picture {
  std::string content;
  std::optional<std::filesystem::path> file{};  // where it belongs; none for the terminal
  bool shows_wrong_answer = false;
};

// Its answers, and the search that a trace holds. The web visualizer needs the answers' texts.
vis::Replay requested_replay(const CaseOnShow& shown, const DrawingRequest& request, bool keeps_texts);

Picture draw_case(const Workspace& workspace, CaseOnShow shown, const DrawingRequest& request = {});

}  // namespace ahc
