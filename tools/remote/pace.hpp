// A machine's pace is the time that ahc-chunk takes there for a fixed piece of work. Another machine scales a job's
// speed by its own pace over ours.
#pragma once

#include <fstream>

#include "bundle/typical_work.hpp"
#include "remote/wire.hpp"
#include "support/cores.hpp"
#include "support/hash.hpp"

namespace ahc {

inline double time_typical_work(double (*seconds_now)()) {
  constexpr int kRounds = 30;
  std::array<double, 7> times{};
  for (double& time : times) {
    const double began = seconds_now();
    [[maybe_unused]] const volatile auto kept = do_typical_work(kRounds);
    time = seconds_now() - began;
  }
  return median_of(times);
}

inline fs::path pace_file() { return judges_speed_file().replace_filename("pace"); }

// With `jobs` cores busy. It is measured once for each build of ahc-chunk, so that all batches have the same reference.
inline double own_pace(int jobs) {
  const fs::path program = sibling_program(kChunkProgram);
  std::string hash;
  if (double pace = 0; std::ifstream(pace_file()) >> hash >> pace && hash == hash_of_file(program)) return pace;
  std::vector<double> paces(std::size_t{3} * jobs);
  in_parallel(paces.size(), jobs, [&](std::size_t index, std::size_t /*thread*/) {
    paces[index] = std::stod(capture({{program, "pace"}}).output);
    return true;
  });
  write_file(pace_file(), hash_of_file(program) + " " + std::to_string(median_of(paces)) + "\n");
  return median_of(paces);
}

}  // namespace ahc
