#include "serve/live_studies.hpp"

#include "report/page_parts.hpp"
#include "report/study_data.hpp"
#include "serve/file_version.hpp"
#include "serve/loopback_server.hpp"
#include "support/files.hpp"

namespace ahc {

void LiveStudies::catch_up(const Workspace& workspace) {
  std::map<std::string, Entry> before = std::exchange(entries_, {});
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator(workspace.studies_folder(), no_folder)) {
    if (file.extension() != ".db") continue;
    Entry& entry = entries_[file.stem()] = std::move(before[file.stem()]);
    const std::string version = "at " + version_of_file(file);
    if (entry.version == version) continue;
    try {
      entry = {version, read_study(file)};
    } catch (const InputError& error) {
      entry = {version, std::nullopt, error.what()};
    }
  }
}

std::string LiveStudies::version() const {
  std::string versions;
  for (const auto& [name, entry] : entries_) versions += name + entry.version;
  return versions;
}

nlohmann::json LiveStudies::list_json() const {
  Table table = empty_study_list();
  for (const auto& [name, entry] : entries_) {
    table.rows.push_back(entry.study ? study_row(name, *entry.study)
                                     : TableRow{name, {"cannot be read", Tint::kBad}, "-", "-", "-"});
  }
  return table_json(
      table, RowLinks{0, [](const TableRow& row, std::size_t) { return KeyValues{{"study", row.front().text}}; }});
}

const StoredStudy& LiveStudies::named(const std::string& name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end())
    throw HttpError(HttpError::kNotFound, "there is no study " + quote(name) + ". It may have been removed");
  if (const auto& study = found->second.study) return *study;
  throw InputError(found->second.fault);
}

}  // namespace ahc
