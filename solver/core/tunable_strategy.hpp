// A row of a Solver's table whose parameters are the fields of a struct.
#pragma once

#include <string>
#include <utility>

#include "core/solver.hpp"
#include "core/tunables.hpp"

namespace ahc {

// `method` has `declare(Tunables&)` and `Answer operator()(const Input&, Context&) const`.
template <class Input, class Answer, class Method>
[[gnu::cold]] Strategy<Input, Answer> tunable_strategy(std::string name, std::string summary, Method method) {
  const auto solve = [method](const Input& input, Context& context) {
    Method tuned = method;
    Tunables(context.settings).of(tuned);
    return tuned(input, context);
  };
  return {std::move(name), std::move(summary), Tunables().of(method).declared(), solve};
}

}  // namespace ahc
