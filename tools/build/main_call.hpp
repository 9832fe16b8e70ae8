// Of all that a build compiled, the part that is the solver.
#pragma once

#include "build/build_record.hpp"
#include "build/compiler_call.hpp"

namespace ahc {

// The flags are those of the object with the main function.
inline Compilation with_objects(const Compilation& link, const std::vector<Compilation>& all) {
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

// CMake lists no call of the linker. It keeps the objects of the program NAME in CMakeFiles/NAME.dir.
inline std::optional<Compilation> link_of_cmake(const Compilation& object, const std::vector<Compilation>& all) {
  fs::path folder = object.output;
  while (folder.has_relative_path() && folder.parent_path().filename() != "CMakeFiles") folder = folder.parent_path();
  if (object.main.empty() || folder.extension() != ".dir") return std::nullopt;
  Compilation link{{object.call.folder, {"c++"}}, folder.parent_path().parent_path() / folder.stem()};
  for (const Compilation& part : all) {
    if (is_inside(part.output, folder)) link.call.words.push_back(part.output);
  }
  return link;
}

// A program that is linked from object files comes out as one call with all their sources. The first choice is one
// of `programs`, the second is one made from `main`. Those paths are absolute.
inline std::optional<Compilation> solver_compilation(const std::vector<Compilation>& all,
                                                     const std::vector<fs::path>& programs, const fs::path& main) {
  std::vector<Compilation> whole;
  for (const Compilation& made : all) {
    if (!ParsedCall(made.call).has("-c")) whole.push_back(with_objects(made, all));
    if (const auto link = link_of_cmake(made, all)) whole.push_back(with_objects(*link, all));
  }
  // A build may copy or move its program to another place.
  const auto is_namesake = [](const fs::path& a, const fs::path& b) { return a.filename() == b.filename(); };
  for (const auto is_match : {is_same_file, +is_namesake}) {
    const auto found = std::ranges::find_first_of(whole, programs, is_match, &Compilation::output);
    if (found != whole.end()) return *found;
  }
  for (const Compilation& made : whole) {
    if (is_same_file(made.main, main)) return made;
  }
  return whole.size() == 1 && !programs.empty() ? std::optional(whole.front()) : std::nullopt;
}

}  // namespace ahc
