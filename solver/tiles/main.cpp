#include "host/host.hpp"
#include "tiles/units/units.hpp"

int main(int argc, char** argv) {
  namespace units = ahc::tiles::units;
  const auto solver = ahc::tiles::solver_with({units::strip(), units::annealing(), units::tree_searches()});
  return ahc::host::run_command_line(solver, argc, argv);
}
