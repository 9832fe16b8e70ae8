#include "snapshot/main_call.hpp"

#include <algorithm>

#include "snapshot/compiler_call.hpp"

namespace ahc {
namespace {

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code missing;
  return fs::equivalent(first, second, missing);
}

// The flags are those of the object with the main function.
Compilation with_objects(const Compilation& link, const std::vector<Compilation>& all) {
  std::vector<const Compilation*> parts{&link};
  const std::vector<fs::path> operands = ParsedCall(link.call).paths_of("");
  for (const Compilation& object : all) {
    const auto is_it = [&](const fs::path& operand) { return operand.lexically_normal() == object.output; };
    if (&object != &link && std::ranges::any_of(operands, is_it)) parts.push_back(&object);
  }
  const auto with_main = std::ranges::find_if(parts, [](const Compilation* part) { return !part->main.empty(); });
  if (parts.size() == 1 || with_main == parts.end()) return link;
  ParsedCall call((*with_main)->call);
  std::erase_if(call.options, [](const CompilerOption& option) {
    return option.name.empty() || option.name == "-c" || option.name == "-o";
  });
  for (const Compilation* part : parts) {
    for (const fs::path& source : ParsedCall(part->call).sources()) call.options.push_back({"", source});
  }
  for (const std::string& library : ParsedCall(link.call).values_of("-l")) call.options.push_back({"-l", library});
  call.options.push_back({"-o", link.output});
  return {.call = call.joined(), .output = link.output, .main = (*with_main)->main};
}

}  // namespace

std::optional<Compilation> solver_compilation(const std::vector<Compilation>& all,
                                              const std::vector<fs::path>& programs, const fs::path& main) {
  std::vector<Compilation> whole;
  for (const Compilation& made : all) {
    if (!ParsedCall(made.call).has("-c")) whole.push_back(with_objects(made, all));
  }
  // A build may copy its program to another place.
  for (const fs::path& program : programs) {
    for (const Compilation& made : whole) {
      if (is_same_file(made.output, program)) return made;
    }
  }
  for (const Compilation& made : whole) {
    if (is_same_file(made.main, main)) return made;
  }
  return whole.size() == 1 && !programs.empty() ? std::optional(whole.front()) : std::nullopt;
}

}  // namespace ahc
