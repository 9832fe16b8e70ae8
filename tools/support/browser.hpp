// Shows a file in the user's browser.
#pragma once

#include <string>

namespace ahc {

// Only warns if there is no browser.
void open_in_browser(const std::string& address);  // a URL, or an absolute path

}  // namespace ahc
