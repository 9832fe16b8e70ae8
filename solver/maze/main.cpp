#include "host/host.hpp"
#include "maze/solver.hpp"

int main(int argc, char** argv) { return ahc::host::run_command_line(ahc::maze::solver(), argc, argv); }
