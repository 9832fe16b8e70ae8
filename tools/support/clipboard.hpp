// The desktop's clipboard, through the system's own program for it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ahc {

// The first of pbcopy, clip.exe, wl-copy, xclip and xsel that is on PATH.
std::optional<std::string> clipboard_program();

// Tries each of those that is there. Throws InputError if none takes the text.
void copy_to_clipboard(std::string_view text);

}  // namespace ahc
