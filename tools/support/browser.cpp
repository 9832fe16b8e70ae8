#include "support/browser.hpp"

#include <cstdlib>

#include "support/process.hpp"
#include "support/terminal.hpp"

namespace ahc {

void open_in_browser(const std::string& address) {
  const char* const chosen = std::getenv("BROWSER");
  std::optional<std::string> program;
  if (chosen != nullptr && *chosen != '\0') program = chosen;
  for (const char* opener : {"wslview", "xdg-open", "open"}) {
    if (!program) program = find_on_path(opener);
  }
  // A browser that was not running yet stays in the foreground, so a shell puts it in the background.
  constexpr const char* kInBackground = R"(command -v "$1" && { "$1" "$2" >/dev/null 2>&1 & })";
  if (program && capture({{"sh", "-c", kInBackground, "sh", *program, address}}).status == 0) return;
  warn("found no browser. Set the variable BROWSER to your browser's command");
}

}  // namespace ahc
