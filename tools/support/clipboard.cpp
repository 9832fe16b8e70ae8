#include "support/clipboard.hpp"

#include <array>

#include "core/error.hpp"
#include "support/process.hpp"
#include "support/shell.hpp"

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
