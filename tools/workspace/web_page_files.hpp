// Collects a web page with the scripts, styles, images and WebAssembly that it names. Nothing else is ever read, so
// a page that lies among other files gets none of those.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/vocabulary.hpp"

namespace ahc {

// Contents by relative path.
using WebPageFiles = KeyValues;
inline constexpr const char* kWebPageName = "index.html";

bool is_web_address(std::string_view text);

// Both throw InputError if the page, or the WebAssembly that it needs, cannot be had.
// The download uses curl, and takes the page's scripts from other sites too, so that the copy works offline.
WebPageFiles download_web_page(const std::string& url);
WebPageFiles read_web_page(const std::filesystem::path& page_or_folder);

// The media type, by the name's ending.
std::string media_type_of(const std::string& name);

}  // namespace ahc
