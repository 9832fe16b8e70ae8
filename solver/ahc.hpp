// How a solver starts: parameters, the clock, random numbers and the annealing loop.
//
//   const double kHot = ahc::param("hot", 1e3, 1, 1e5);
//   int main() {
//     ahc::Context context = ahc::start(2.0);
//     read_input();
//     for (ahc::Annealing sa(context, kHot, 10); sa.next();) {
//       if (sa.accepts(try_a_change(sa.rng()))) keep(); else roll_back();
//     }
//     print_answer();
//   }
#pragma once

// Contestants redefine these words, and may have done so above. `ahc bundle` hides their macros by itself.
#ifndef AHC_BUNDLE
#pragma push_macro("int")
#pragma push_macro("double")
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("size")
#pragma push_macro("ceil")
#pragma push_macro("real")
#undef int
#undef double
#undef min
#undef max
#undef size
#undef ceil
#undef real
#endif

#include "core/context.hpp"
#include "core/param.hpp"
#include "search/annealing_loop.hpp"

namespace ahc {

using Annealing = search::AnnealingLoop;

// Call after the last param() and before reading more than the features: when `ahc` asks for the parameters, this
// answers and ends the program.
// `time_limit` is the judge's, in seconds. The fields of `parts`, such as a Beam, become parameters too.
// Name the State if they search one: what has no effect on it is then not tuned.
template <class State = void, class... Parts>
Context start(double time_limit, Parts&... parts) {
  static_assert((requires(Tunables& tunables) { parts.declare(tunables); } && ...),
                "a part needs `void declare(ahc::Tunables&)`, and must not be const");
  return internal::or_exit([&](const Settings& settings) {
    if constexpr (!std::is_void_v<State>) internal::program_tunables().for_state<State>();
    internal::program_tunables().of(parts...);
    internal::list_or_check_main(settings);
    return context_from(settings, time_limit);
  });
}

}  // namespace ahc

#ifndef AHC_BUNDLE
#pragma pop_macro("int")
#pragma pop_macro("double")
#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("size")
#pragma pop_macro("ceil")
#pragma pop_macro("real")
#endif
