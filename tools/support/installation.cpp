#include "support/installation.hpp"

#include <array>
#include <climits>
#include <cstdint>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <cstdlib>

#include "core/tokenizer.hpp"
#include "support/files.hpp"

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

std::filesystem::path users_folder(const char* variable, const char* below_home) {
  const char* const chosen = std::getenv(variable);
  const char* const home = std::getenv("HOME");
  if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "ahc";
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / below_home / "ahc" : "";
}

}  // namespace

std::filesystem::path sibling_program(const std::string& name) {
  std::filesystem::path path = program_folder() / name;
  if (!exists(path)) throw InputError({path.native()}, "this program is missing. Build or install the whole project");
  return path;
}

std::filesystem::path shared_folder() { return program_folder().parent_path() / "share" / "ahc"; }

std::filesystem::path cache_folder() { return users_folder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path judges_speed_file() { return users_folder("XDG_STATE_HOME", ".local/state") / "judges-speed"; }

double judges_speed() {
  if (std::error_code is_absent; !exists(judges_speed_file(), is_absent)) return 1;
  const Text text = read_file(judges_speed_file());
  Tokenizer words(text);
  if (const auto speed = parse_real(words.expect("the judge's speed").text); speed > 0) return *speed;
  throw InputError({text.name, 1}, "this is not a speed. Run ahc calibrate again, or ahc calibrate --forget");
}

}  // namespace ahc
