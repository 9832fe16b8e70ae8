// Shows a file in the user's browser.
#pragma once

#include <filesystem>

namespace ahc {

// Only warns if there is no browser.
void open_in_browser(const std::filesystem::path& path);

}  // namespace ahc
