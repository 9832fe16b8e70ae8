// How a problem's features are read from an input today. Stored ones may have been read in another way.
#pragma once

#include <functional>
#include <string>

#include "core/text.hpp"
#include "support/vocabulary.hpp"

namespace ahc {

struct FeatureReader {
  std::string fingerprint{};  // empty if stored features are always up to date
  std::function<Features(const Text&)> read{};
};

}  // namespace ahc
