// A folder under results/copies that a solver runs in. What we laid out there is removed afterwards, and what the
// solver wrote stays. After a kill, the next such folder does that.
#pragma once

#include <functional>

#include "support/descriptor.hpp"
#include "support/files.hpp"

namespace ahc {

class KeptFolder {
 public:
  // What `lay_out` makes must work when its folder is moved.
  KeptFolder(const fs::path& results, const std::function<void(const fs::path& folder)>& lay_out);
  ~KeptFolder();

  const fs::path& path() const { return path_; }
  bool is_in_place() const;

 private:
  fs::path path_;
  Descriptor lock_;  // on the list of what we laid out
};

}  // namespace ahc
