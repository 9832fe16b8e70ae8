// Notices a parameter whose values all give the same answers. Usually the solver reads it under another name.
#pragma once

#include <tuple>

#include "store/records.hpp"

namespace ahc {

using AnswerHashes = std::map<CaseId, std::size_t>;  // 0 for a failure

class IdleParameters {
 public:
  void note(const FrozenSolver& solver, CaseId input, const Result& result, const std::string& answer);

  // Once for each parameter.
  void warn_of_them();

 private:
  using Program = std::tuple<std::string, std::optional<std::string>, bool>;  // snapshot, strategy, bare names

  std::map<Program, std::map<KeyValues, AnswerHashes>> seen_;
  std::set<std::string> warned_;
};

}  // namespace ahc
