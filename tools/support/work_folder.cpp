#include "support/work_folder.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <ctime>

#include "core/numbers.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

constexpr const char* kWitness = "in-use";

std::string process_and_count() {
  static std::atomic<int> count = 0;
  return fmt::format("{}.{}", getpid(), count++);
}

}  // namespace

std::string unique_name_from_time() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  return fmt::format("{:%F_%H-%M-%S}_{}", *localtime_r(&now, &local), process_and_count());
}

WorkFolder::WorkFolder(const fs::path& parent) : path_(parent / process_and_count()) {
  std::error_code raced;
  fs::remove_all(path_, raced);
  write_file(path_ / kWitness, "");
  keep_from_others(parent);
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    const auto owner = parse_integer<pid_t>(entry.path().stem().native());
    if (owner > 0 && getpgid(*owner) < 0 && errno == ESRCH) fs::remove_all(entry.path(), raced);
  }
}

bool WorkFolder::is_in_place() const { return inode_of(path_ / kWitness) != 0; }

WorkFolder::~WorkFolder() {
  std::error_code swept_later;
  fs::remove_all(path_, swept_later);
}

}  // namespace ahc
