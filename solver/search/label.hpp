// How a program asks for a report of its searches, and names their phases.
#pragma once

#include "core/internal/program.hpp"

namespace ahc::internal {

// A program may have a parameter of its own with this key.
[[gnu::cold]] inline void declare_report(Tunables& tunables) {
  for (const Parameter& parameter : tunables.declared()) {
    if (std::string_view(parameter.key) == setting::kReportKey) return;
  }
  bool reports = false;
  tunables.choice(reports, setting::kReportKey, {"no", "yes"}, "show the inside of each search").untuned();
}

template <class Use>
inline const bool kNotesReport = (declare_library_parameters = declare_report) != nullptr;

}  // namespace ahc::internal

namespace ahc::search {

// Phases without a name are told apart by their line in the source, so one that runs in every turn is reported once.
struct Label {
  constexpr Label(const char* name = nullptr, int line = __builtin_LINE()) : name(name), line(line) {}

  const char* name;
  int line;
};

}  // namespace ahc::search
