#include "serve/access_token.hpp"

#include <random>

#include "support/descriptor.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/installation.hpp"

namespace ahc {
namespace {

constexpr std::size_t kTokenDigits = 48;

std::string read_or_make_token() {
  std::random_device random;
  std::string fresh;
  while (fresh.size() < kTokenDigits) fresh += fmt::format("{:08x}", random());
  if (cache_folder().empty()) return fresh;
  const fs::path file = cache_folder() / "serve-token";
  if (const auto kept = content_if_readable(file); kept && kept->size() == kTokenDigits) return *kept;
  std::error_code read_only;
  fs::create_directories(cache_folder(), read_only);
  fs::remove(file, read_only);
  write_all(Descriptor::try_create_private(file).number(), fresh);
  return fresh;
}

}  // namespace

const std::string& access_token() {
  static const std::string kToken = read_or_make_token();
  return kToken;
}

}  // namespace ahc
