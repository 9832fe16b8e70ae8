#include "support/browser.hpp"

#include <cstdlib>

#include "support/process.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

std::optional<std::string> browser_program() {
  if (const char* chosen = std::getenv("BROWSER"); chosen != nullptr && *chosen != '\0') return chosen;
  for (const char* opener : {"wslview", "xdg-open", "open"}) {
    if (auto program = find_on_path(opener)) return program;
  }
  return std::nullopt;
}

}  // namespace

void open_in_browser(const std::string& address) {
  const auto program = browser_program();
  // A browser that was not running yet stays in the foreground, so a shell puts it in the background.
  constexpr const char* kInBackground = R"(command -v "$1" && { "$1" "$2" >/dev/null 2>&1 & })";
  if (program && capture({{"sh", "-c", kInBackground, "sh", *program, address}}).status == 0) return;
  warn("found no browser. Set the variable BROWSER to your browser's command");
}

}  // namespace ahc
