#include "bundle/bundle.hpp"

#include <cstring>

#include "core/embed.hpp"
#include "core/settings.hpp"
#include "problems/external/loaded_code.hpp"
#include "support/format.hpp"
#include "support/shell.hpp"

namespace ahc::bundle {
namespace {

[[noreturn]] void refuse_size(const Bundle& bundle) {
  constexpr std::size_t kMostNamed = 5;
  std::multimap<std::size_t, std::string, std::greater<>> largest;
  for (const auto& [part, bytes] : bundle.sizes) largest.emplace(bytes, part);
  std::string lines;
  for (std::size_t named = 0; const auto& [bytes, part] : largest) {
    if (named++ < kMostNamed) lines += fmt::format("\n{:7} KiB  {}", (bytes + 1023) >> 10, printable(part));
  }
  throw InputError(fmt::format("the bundle reaches the judge's limit of {} KiB. Its largest parts are:{}",
                               bundle.judge->largest_source >> 10, lines));
}

void copy_unchanged(Bundle& bundle, const Sources& sources) {
  for (const fs::path& file :
       external::code_loaded_by(shell_quote(sources.file.native()), sources.file.parent_path(), {})) {
    if (is_same_file(file, sources.file)) continue;
    throw InputError({sources.main.name}, "this loads " + quote(file.filename().native()) +
                                              ", but ahc joins files only in C++, Rust and Python");
  }
  bundle.code = sources.main.content;
  bundle.count(sources.main.name, bundle.code.size());
}

}  // namespace

void Bundle::count(const std::string& part, std::size_t bytes) {
  sizes[part] += bytes;
  if (sizes[part] > 8 * judge->largest_source) refuse_size(*this);
}

Bundle make_bundle(const Sources& sources, const KeyValues& settings, const Library& library, const Judge& judge,
                   const std::vector<Formula>& formulas) {
  if (sources.main.content.empty()) throw InputError({sources.main.name}, "the file is empty");
  Bundle bundle{&judge, formulas};
  if (!formulas.empty()) {
    bundle.differences.push_back(
        fmt::format("The solver must pass all these features before it reads the parameters: {}.",
                    fmt::join(features_in(formulas), ", ")));
  }
  if (sources.language() == Language::kCpp) {
    bundle_cpp(bundle, sources, settings, library);
  } else if (sources.language() == Language::kRust) {
    bundle_rust(bundle, sources, settings);
  } else if (sources.file.extension() == ".py") {
    bundle_python(bundle, sources, settings);
  } else {
    copy_unchanged(bundle, sources);
  }
  if (bundle.code.size() >= judge.largest_source) refuse_size(bundle);
  bundle.files.insert(fs::weakly_canonical(sources.file));
  return bundle;
}

// Every language has "env" in its way to read a variable. A variable's name may be put together while the program runs.
KeyValues settings_read_by(const std::string& code, KeyValues settings) {
  std::erase_if(settings, [&](const auto& entry) {
    if (entry.second == setting::kPending) return false;
    const bool is_chosen = entry.first != setting::kTimeLimit && entry.first != setting::kRngSeed;
    return code.find("env") == std::string::npos || (!is_chosen && code.find("AHC_") == std::string::npos);
  });
  return settings;
}

std::string packed(std::string bytes) {
  using internal::kPackedBase, internal::kPackedDigits;
  constexpr std::size_t kBlockBytes = internal::kPackedBlockWords * 4;
  bytes.resize((bytes.size() + kBlockBytes - 1) / kBlockBytes * kBlockBytes);
  std::string text(bytes.size() / 4 * kPackedDigits, ' ');
  for (std::size_t word = 0; word * 4 < bytes.size(); ++word) {
    std::uint32_t value = 0;
    std::memcpy(&value, &bytes[word * 4], sizeof value);
    for (std::size_t digit = kPackedDigits; digit-- > 0; value /= kPackedBase)
      text[internal::place_of_digit(word, digit)] = static_cast<char>(internal::kPackedZero + value % kPackedBase);
  }
  return text;
}

std::string escaped(std::string_view text, const std::string& quotes) {
  KeyValues escapes{{"\\", "\\\\"}, {quotes, fill_placeholders(quotes, {{"\"", "\\\""}, {"'", "\\'"}})}};
  for (const char control : {'\0', '\r'}) escapes[{control}] = fmt::format("\\x{:02x}", int{control});
  return quotes + fill_placeholders(text, escapes) + quotes;
}

}  // namespace ahc::bundle
