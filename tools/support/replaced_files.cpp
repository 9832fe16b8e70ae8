#include "support/replaced_files.hpp"

#include <set>

#include "support/format.hpp"
#include "support/git_rules.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/work_folder.hpp"

namespace ahc {

void move_out_of_the_way(const fs::path& file, const fs::path& results) {
  static const std::string kFolderName = unique_name_from_time();
  static std::set<fs::path> announced;
  const fs::path origin = fs::canonical(fs::absolute(file).parent_path()) / file.filename();
  const fs::path workspace = results.parent_path();
  fs::path place = results / "replaced" / kFolderName /
                   (is_inside(origin, workspace) ? origin.lexically_relative(workspace) : origin.relative_path());
  while (fs::exists(fs::symlink_status(place))) place += "~";
  make_folder_outside_git(results / "replaced");
  fs::create_directories(place.parent_path());
  std::error_code other_disk;
  fs::rename(origin, place, other_disk);
  if (other_disk && capture({{"mv", origin, place}}).status != 0)
    throw InputError({file.native()}, "ahc did not write this file, and cannot move it to " + place.native());
  if (!announced.insert(origin.parent_path()).second) return;
  const auto shown = [](const fs::path& path) { return path.lexically_proximate(fs::current_path()).native(); };
  erase_status_line();
  say(fmt::format("Moved {} to {}, because ahc did not write it. Any other such file goes to the same folder.",
                  shown(origin), shown(place)));
}

}  // namespace ahc
