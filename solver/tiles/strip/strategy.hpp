// The strip search as a row of the tiles solver's table of strategies.
#pragma once

#include <cstdint>

#include "core/tunable_strategy.hpp"
#include "tiles/answer.hpp"
#include "tiles/strip/kernel_avx2.hpp"
#include "tiles/strip/search.hpp"

namespace ahc::tiles {

namespace strip {

struct Options {
  enum class KernelChoice : std::uint8_t { kFastest, kPortable };

  Schedule schedule;
  KernelChoice kernel = KernelChoice::kFastest;

  void declare(Tunables& tunables) {
    tunables.of(schedule);
    tunables
        .choice(kernel, "kernel", {"fastest", "portable"},
                "fastest uses AVX2 if the CPU has it; both give the same tables")
        .untuned();
  }

  Answer operator()(const Input& input, Context& context) const {
    return Search(input, schedule, kernel == KernelChoice::kPortable ? kPortableKernel : fastest_kernel(), context)
        .run();
  }
};

}  // namespace strip

inline Strategy<Input, Answer> strip_strategy() {
  return tunable_strategy<Input, Answer>(
      "strip", "solves one strip of the board at a time, with all parts of the path that cross it", strip::Options{});
}

}  // namespace ahc::tiles
