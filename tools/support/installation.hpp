// Where the rest of the product is, found from the running executable, so that a build or an install can be moved.
#pragma once

#include <filesystem>
#include <string>

namespace ahc {

// A program beside `ahc`, such as tiles_solver or ahc-worker. Throws InputError if it is missing.
std::filesystem::path sibling_program(const std::string& name);

// share/ahc, which holds the library's sources and the scripts that `ahc` runs, each at its path in the checkout.
std::filesystem::path shared_folder();

// ~/.cache/ahc, or the same under XDG_CACHE_HOME. Empty if the user has no home.
std::filesystem::path cache_folder();

// The judge's speed, as a share of this machine's. It is 1 until `ahc calibrate` has stored another in this file.
double judges_speed();
std::filesystem::path judges_speed_file();

}  // namespace ahc
