// What `ahc tune` says of each trial, and of the study at its end.
#pragma once

#include <optional>
#include <string>

#include "cli/parts/workspace.hpp"
#include "tune/tuner.hpp"

namespace ahc::cli {

struct TuningReport {
  const ChosenProblem& problem;
  const Arguments& arguments;
  const TuningSetup& setup;
  const Study& study;
  std::optional<Run> run;  // that --run named when tuning began; `prev` or `best` may be another by now

  std::string trial_line(const Trial& trial) const;

  // There is no check if the defaults are the best, or if none was wanted.
  std::string as_text(const std::optional<FreshCheck>& check) const;
  std::string as_json(const std::optional<FreshCheck>& check) const;

 private:
  std::string check_text(const FreshCheck& check) const;
  std::string lines_to_paste() const;
};

}  // namespace ahc::cli
