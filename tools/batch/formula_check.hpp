// Whether a solver could compute formulas by itself, as its bundle must. Both points are found by trying.
#pragma once

#include "batch/pool.hpp"
#include "workspace/formulas.hpp"

namespace ahc {

// Throws InputError unless they name only features that a solver can read before it prints anything.
void require_readable_features(const Problem& problem, const std::vector<Expression>& expressions,
                               const std::vector<Text>& samples);

// The same for the entrants' formulas, which must also have values for the `cases`. They get those of the first case,
// for what runs before the cases do.
void settle_formulas(const Store& store, const Problem& problem, std::span<Entrant> entrants,
                     std::span<const CaseRef> cases);

// Throws InputError if the solver is seen to read one of these parameters before any input has come.
void require_reading_after_input(const Workspace& workspace, const Problem& problem, const Entrant& entrant,
                                 const std::vector<std::string>& keys);

}  // namespace ahc
