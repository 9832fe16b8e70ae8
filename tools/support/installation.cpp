#include "support/installation.hpp"

#include <array>
#include <climits>
#include <cstdint>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cstdlib>

#include "core/error.hpp"

namespace ahc {
namespace {

std::filesystem::path program_folder() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data()).parent_path();
#else
  // Not canonical(): that fails once a rebuild has replaced the running file.
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
#endif
}

}  // namespace

std::filesystem::path sibling_program(const std::string& name) {
  std::filesystem::path path = program_folder() / name;
  if (!exists(path)) throw InputError({path.native()}, "this program is missing. Build or install the whole project");
  return path;
}

std::filesystem::path shared_folder() { return program_folder().parent_path() / "share" / "ahc"; }

std::filesystem::path cache_folder() {
  const char* const cache = std::getenv("XDG_CACHE_HOME");
  const char* const home = std::getenv("HOME");
  if (cache != nullptr && *cache == '/') return std::filesystem::path(cache) / "ahc";
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".cache/ahc" : "";
}

}  // namespace ahc
