#include "remote/pace.hpp"

#include <fstream>

#include "remote/wire.hpp"
#include "support/cores.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"

namespace ahc {
namespace {

fs::path pace_file() { return judges_speed_file().replace_filename("pace"); }

}  // namespace

double measure_own_pace(int jobs) {
  const fs::path program = sibling_program(kChunkProgram);
  std::vector<double> paces(std::size_t{3} * jobs);
  in_parallel(paces.size(), jobs, [&](std::size_t index, std::size_t /*thread*/) {
    paces[index] = std::stod(capture({{program, "pace"}}).output);
    return true;
  });
  std::ranges::sort(paces);
  write_file(pace_file(), fmt::format("{} {}\n", hash_of_file(program), paces[paces.size() / 2]));
  return paces[paces.size() / 2];
}

double own_pace(int jobs) {
  std::string hash;
  double pace = 0;
  std::ifstream(pace_file()) >> hash >> pace;
  return pace > 0 && hash == hash_of_file(sibling_program(kChunkProgram)) ? pace : measure_own_pace(jobs);
}

}  // namespace ahc
