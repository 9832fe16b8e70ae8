#include "support/desktop.hpp"

#include "support/process.hpp"
#include "support/shell.hpp"
#include "support/terminal.hpp"

namespace ahc {
namespace {

// Each with its command. clip.exe reads UTF-16, or else the console's code page, which would garble Japanese comments.
constexpr std::array kClipboardPrograms{
    std::pair{"pbcopy", "pbcopy"},
    std::pair{"clip.exe", "iconv -f UTF-8 -t UTF-16LE | clip.exe"},
    std::pair{"wl-copy", "wl-copy"},
    std::pair{"xclip", "xclip -selection clipboard"},
    std::pair{"xsel", "xsel --clipboard --input"},
};

}  // namespace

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

std::optional<std::string> clipboard_program() {
  for (const auto& [name, command] : kClipboardPrograms) {
    if (find_on_path(name)) return name;
  }
  return std::nullopt;
}

void copy_to_clipboard(std::string_view text) {
  if (!clipboard_program()) throw InputError("there is no clipboard program. Install wl-clipboard, xclip or xsel");
  for (const auto& [name, command] : kClipboardPrograms) {
    if (!find_on_path(name)) continue;
    // Some stay behind to serve the clipboard, and must not hold our standard error open.
    Process process({words_to_run(command)}, ErrorStream::kDiscarded);
    if (process.write(text) && process.wait() == 0) return;
  }
  throw InputError(*clipboard_program() + " could not reach the clipboard. It needs a desktop session");
}

}  // namespace ahc
