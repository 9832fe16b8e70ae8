#include "debug/divergence.hpp"

#include <sstream>

#include "core/utf8.hpp"
#include "support/format.hpp"

namespace ahc {
namespace {

class SpokenLines {
 public:
  explicit SpokenLines(const std::string& text) : lines_(text) {}

  std::optional<std::string> next() {
    for (std::string line; std::getline(lines_, line);) {
      ++number_;
      line.erase(line.find_last_not_of(" \t\r") + 1);
      if (!line.empty() && !line.starts_with('#')) return line;
    }
    return std::nullopt;
  }

  std::size_t number() const { return number_; }

 private:
  std::istringstream lines_;
  std::size_t number_ = 0;
};

}  // namespace

std::optional<std::string> first_divergence(const std::string& recorded, const std::string& replayed) {
  SpokenLines then(recorded);
  SpokenLines now(replayed);
  while (const auto expected = then.next()) {
    const auto found = now.next();
    if (found == expected) continue;
    return fmt::format("line {} of the recorded output is {}, but now the solver {}", then.number(), quote(*expected),
                       found ? "says " + quote(*found) : "has ended");
  }
  return std::nullopt;
}

}  // namespace ahc
