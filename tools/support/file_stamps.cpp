#include "support/file_stamps.hpp"

#include <sys/stat.h>

#include <chrono>

#include "support/format.hpp"

namespace ahc {
namespace {

std::chrono::nanoseconds change_time_in(const struct stat& status) {
#ifdef __APPLE__
  const timespec time = status.st_ctimespec;
#else
  const timespec time = status.st_ctim;
#endif
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::string stamp_of(const fs::path& file) {
  std::error_code missing;
  const auto time = fs::last_write_time(file, missing).time_since_epoch().count();
  return missing ? "" : fmt::format("{} {}", fs::file_size(file, missing), static_cast<std::int64_t>(time));
}

fs::file_time_type time_of_change(const fs::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return std::chrono::file_clock::from_sys(std::chrono::sys_time<std::chrono::nanoseconds>(change_time_in(status)));
}

std::string change_stamp_of(const std::string& file) {
  struct stat status{};
  if (lstat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}", status.st_ino, status.st_size, change_time_in(status).count());
}

}  // namespace ahc
