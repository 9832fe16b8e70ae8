#include "support/work_folder.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "core/numbers.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

constexpr const char* kWitness = "in-use";

}  // namespace

// A folder is named PID.NUMBER.
WorkFolder::WorkFolder(const fs::path& parent) {
  static std::atomic<int> made = 0;
  path_ = parent / fmt::format("{}.{}", getpid(), made++);
  std::error_code raced;
  fs::remove_all(path_, raced);
  write_file(path_ / kWitness, "");
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    const auto owner = parse_integer<pid_t>(entry.path().stem().native());
    if (owner > 0 && getpgid(*owner) < 0 && errno == ESRCH) fs::remove_all(entry.path(), raced);
  }
}

bool WorkFolder::is_in_place() const {
  std::error_code unreadable;
  return fs::exists(path_ / kWitness, unreadable);
}

WorkFolder::~WorkFolder() {
  std::error_code swept_later;
  fs::remove_all(path_, swept_later);
}

}  // namespace ahc
