// Laws of the bundler's readers of C++ and Rust source.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "bundle/rust_inliner.hpp"
#include "bundle/source_lines.hpp"
#include "fuzz/property.hpp"

namespace ahc::fuzz {

// Returns whether the source was read.
inline bool check_source(std::string_view bytes) {
  const Text source{"main.cpp", std::string(bytes)};
  static const Judge kJudge = read_judge();
  bundle::Bundle made{&kJudge};
  bundle::Crate crate{"/no/such/folder/main.rs"};
  const auto inlined = [&] { return bundle::inline_crate(crate, source, made).code; };
  const auto rust = unless_refused(source.name, inlined);
  require(!rust || !made.files.empty() || *rust == source.content, "Rust without other files stays as it is");
  crate = {crate.file, "", {"feature=\"a\""}, {"a"}, "wrapped"};
  require(!rust || !made.files.empty() || unless_refused(source.name, inlined), "it can also become a module");

  const auto lines = unless_refused(source.name, [&] { return bundle::split_source(source); });
  if (!lines) return false;
  Text joined{source.name, ""};
  for (const bundle::SourceLine& line : *lines) {
    const auto lines_above = static_cast<std::size_t>(std::ranges::count(joined.content, '\n'));
    require(line.number == lines_above + 1, "a line knows its number");
    require(line.text.ends_with('\n'), "a line ends with a line feed");
    joined.content += line.text;
  }
  require(!is_plain(bytes) || joined.content.starts_with(bytes), "the lines are the source, with nothing lost");

  const Text followed{source.name, "\n" + joined.content + "#include <next>\n"};
  require(bundle::split_source(followed).back().argument == "<next>", "a file does not swallow the line after it");
  return true;
}

}  // namespace ahc::fuzz
