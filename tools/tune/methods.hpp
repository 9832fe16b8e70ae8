// The two ways to search. Each runs until its budget is spent, and stores its steps in the study.
#pragma once

#include "tune/study.hpp"
#include "tune/tuning.hpp"

namespace ahc {

struct TuningSite {
  const TuningRequest& request;
  Store& store;
  const ChosenProblem& problem;
  const Entrant& entrant;
  Metric metric;
  Pool& pool;
  Study& study;
};

// Optuna's TPE sampler chooses each trial, which races the best one so far on the `cases`.
void run_trials(const TuningSite& site, const std::vector<CaseRef>& cases);

inline constexpr std::size_t kRunsPerInput = 4;

// rounds.py chooses several tries for each input. Those are new ones, or else the `cases` again and again.
void run_rounds(const TuningSite& site, const std::vector<CaseRef>& cases, std::size_t most_runs);

// A formula among them gets the range that is `declared`.
Entrant with_parameters(Entrant entrant, const KeyValues& parameters, const Parameters& declared = {});

// A slot's position is its case's index.
std::vector<Slot> slots_of(const std::vector<CaseRef>& cases);

// RE on seed 3: exit status 1
std::string failure_text(const CaseRef& input, const Result& result);

}  // namespace ahc
