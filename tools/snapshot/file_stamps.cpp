#include "snapshot/file_stamps.hpp"

#include <sys/stat.h>

#include <chrono>

#include "support/format.hpp"

namespace ahc {

std::string stamp_of(const fs::path& file) {
  std::error_code missing;
  const auto time = fs::last_write_time(file, missing).time_since_epoch().count();
  return missing ? "" : fmt::format("{} {}", fs::file_size(file, missing), static_cast<std::int64_t>(time));
}

fs::file_time_type time_of_change(const fs::path& file) {
  struct stat status{};
  stat(file.c_str(), &status);
#ifdef __APPLE__
  const timespec time = status.st_ctimespec;
#else
  const timespec time = status.st_ctim;
#endif
  using namespace std::chrono;
  return file_clock::from_sys(sys_time<nanoseconds>(seconds(time.tv_sec) + nanoseconds(time.tv_nsec)));
}

}  // namespace ahc
