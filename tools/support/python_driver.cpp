#include "support/python_driver.hpp"

#include <set>

#include "support/files.hpp"
#include "support/format.hpp"

namespace ahc {

std::unique_ptr<Process> start_python_driver(const Command& script, const std::string& advice,
                                             const std::string& last_python, ErrorStream errors) {
  std::set<std::string> tried;
  std::string refusals;
  for (const std::string& python : concatenated(candidates_on_path("python3"), {last_python})) {
    if (!is_executable(python) || !tried.insert(python).second) continue;
    Command command = script;
    command.words.insert(command.words.begin(), {fs::absolute(python), "-B"});
    auto driver = std::make_unique<Process>(command, errors, Process::Group::kOwn);
    const std::string greeting = driver->read_line().value_or("it did not start");
    if (greeting == "ready") return driver;
    refusals += fmt::format("\n  {}: {}", printable(python), printable(greeting));
  }
  throw InputError(advice + refusals);
}

}  // namespace ahc
