// The user's browser and clipboard, through the system's own programs.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ahc {

// Only warns if there is no browser.
void open_in_browser(const std::string& address);  // a URL, or an absolute path

// The first of pbcopy, clip.exe, wl-copy, xclip and xsel that is on PATH.
std::optional<std::string> clipboard_program();

// Tries each of those that is there. Throws InputError if none takes the text.
void copy_to_clipboard(std::string_view text);

}  // namespace ahc
