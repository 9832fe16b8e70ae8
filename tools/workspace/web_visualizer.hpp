// The workspace's copy of a contest's web visualizer.
#pragma once

#include "workspace/workspace.hpp"

namespace ahc {

using WebPageFiles = KeyValues;  // contents by relative path
inline constexpr const char* kWebPageName = "index.html";

bool is_web_address(std::string_view text);
std::string media_type_of(const std::string& name);

// `setting` is the value in ahc.toml. A URL is downloaded once. Throws InputError with the reason if there is no copy.
WebPageFiles web_visualizer_files(const Workspace& workspace, const std::string& setting);

// For `ahc init`: returns the setting for what the user gave. A saved page from elsewhere is copied into the workspace.
// A download that fails is only warned of, since it is tried again when the page is needed.
std::string adopt_web_visualizer(const Workspace& workspace, const std::string& problem, const std::string& given);

}  // namespace ahc
