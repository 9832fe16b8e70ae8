// Finds the judge's speed: one program with fixed work is timed there and here.
#pragma once

#include "bundle/submission.hpp"

namespace ahc::bundle {

struct Calibration {
  std::optional<SubmissionRequest> own_solver{};  // or else a mix of typical work
  std::optional<fs::path> input{};                // for that solver; by default that of `seed`
  Seed seed = 0;
};

// Its code prints "ahc-calibration ID MILLISECONDS" when it ends. The ID shows which program ran.
struct TimedProgram {
  Submission submission;
  std::string input{};
  std::string id{};
};

TimedProgram make_timed_program(const Workspace& workspace, const Calibration& request);

// Runs it on every core a few times, and returns the median of its milliseconds.
// Throws InputError if it fails, is too short, or follows a clock.
double time_here(const Workspace& workspace, const TimedProgram& program);

// Nothing if `text` lacks the line of the program with this id.
std::optional<double> milliseconds_in(const std::string& text, const std::string& id);

}  // namespace ahc::bundle
